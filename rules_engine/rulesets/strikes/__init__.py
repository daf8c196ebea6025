"""What attacks share from 8th edition to 11th: hit, wound, save, then damage to one model."""
