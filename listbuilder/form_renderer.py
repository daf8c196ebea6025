"""Makes `{{ form }}` and `{{ form.name.as_field_group }}` use the design system's markup."""

from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    form_template_name = "base/form.html"
    field_template_name = "base/field.html"
