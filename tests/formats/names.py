"""Players' names in some languages, by the code page that Excel saves them in there."""

_NAMES = """
cp1252 José García, María Núñez, Iñaki Peña, Álvaro Ruiz, Raúl Ibáñez, Jesús Gómez, Ana Sanz
cp1252 François Lefèvre, Benoît Roux, Loïc Noël, Jérôme Côté, Hélène Petit, Anaïs Lœb, Luc Blanc
cp1252 Jürgen Müller, Björn Weiß, Jörg Schäfer, Özlem Groß, René Krüger, Zoë O’Neill, Max Braun
cp1252 Søren Kjær, Åse Bjørnstad, Øyvind Sæther, Håkan Sjöberg, Päivi Hämäläinen, Lars Berg
cp1252 João Gonçalves, Inês Simões, Antônio Araújo, Conceição Magalhães, Niccolò Cantù, Rui Sá
cp1252 Þórður Jónsson, Guðrún Ólafsdóttir, Ævar Björnsson, Seán Ó Briain, Siân Jones
cp1250 Jiří Dvořák, Vojtěch Kučera, Tomáš Černý, Zdeněk Růžička, Ondřej Němec, Petr Novák
cp1250 Łukasz Kamiński, Michał Wójcik, Paweł Dąbrowski, Żaneta Zając, Jan Woźniak, Ewa Jabłońska
cp1250 Győző Szűcs, Gergő Tóth, László Szőke, Ernő Kovács, Dezső Fűzi, Anna Nagy
cp1250 Đuro Petrović, Željko Kovačić, Saša Babić, Mojca Zupančič, Ľuboš Kráľ, Ivan Horvat
cp1250 Ştefan Răducanu, Mădălina Ţurcanu, Cătălin Pop, Ionuţ Bălan, Dan Stan
cp1254 Işık Yılmaz, Gökhan Şahin, Çağlar Doğan, İbrahim Aydın, Barış Öztürk, Ali Kaya
cp1257 Jānis Bērziņš, Mārtiņš Kalniņš, Līga Ozoliņa, Eglė Žukauskaitė, Kęstutis Butkus
cp1251 Иван Петров, Ольга Смирнова, Ян Ким, Сергій Шевченко, Алексей Козлов, Пётр Орлов
cp1253 Γιώργος Παππάς, Μαρία Νικολάου, Νίκος Βλάχος, Ελένη Δήμου, Κώστας Ιωάννου
mac_roman Björn Müller, Jürgen Weiß, Zoë Schäfer, José Núñez, Hélène Côté, Max Braun
cp850 Björn Müller, Jürgen Weiß, Zoë Schäfer, José Núñez, Hélène Côté, Max Braun
cp932 山田 太郎, 佐藤 花子, 鈴木 一郎, 高橋 さくら, 田中 健, ワタナベ ケン, 伊藤 翔太
gb18030 王伟, 李娜, 张敏, 刘洋, 陈静, 杨志强, 赵磊, 黄晓明
cp950 陳志明, 林淑芬, 黃建宏, 張雅婷, 李俊傑, 王怡君, 吳家豪
cp949 김민준, 이서연, 박지훈, 최수빈, 정도윤, 강하은, 조현우
"""
CLUBS = [
    (page, names.split(", "))
    for page, names in (line.split(" ", 1) for line in _NAMES.strip().splitlines())
]
