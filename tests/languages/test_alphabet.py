import pytest
from django.utils import translation

from config.common.alphabet import alphabetical


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("en", ["ada", "Bo", "Emil", "Émile", "Eve", "Łukasz", "Mia", "Øyvind", "Zoe"]),
        ("en", ["Sam", "Sam 2", "Sam 10", "Samir"]),
        ("en", ["Zoe", "Анна", "Борис"]),
        ("de", ["Ärmel", "Arno", "Strasse", "Straße", "Strauch"]),
        ("en", ["Muñoz", "Munro"]),
        ("es", ["Munro", "Muñoz", "Muro", "Nuria", "Ñaki", "Óscar"]),
        ("he", ["אבי", "בן", "בנה", "גִּיל", "גל", "דנה", "שרה", "תמר"]),
        ("zh-hans", ["陈静", "李娜", "李子", "梁安", "刘洋", "王芳", "张伟"]),
    ],
)
def test_names_sort_as_the_reader_expects(language, names):
    with translation.override(language):
        assert sorted(names[1::2] + names[::2], key=alphabetical) == names
