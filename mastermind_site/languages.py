# Each language goes by its own name, so that its speakers find it from any other.
LANGUAGES = [
    ("en", "English"),
    ("cs", "Čeština"),
    ("sk", "Slovenčina"),
    ("sl", "Slovenščina"),
    ("tr", "Türkçe"),
]
