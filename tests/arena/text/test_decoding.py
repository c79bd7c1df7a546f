import pytest

from arena.classroom.class_list import read_roster
from arena.text.decoding import decode_text

CLASSES = {
    "cp932": ["山田 太郎", "佐藤 花子"],
    "cp949": ["김민준", "이서연"],
    "gbk": ["张伟", "王芳", "李娜"],
    "cp1250": ["Jiří Dvořák", "Zdeněk Černý"],
    "cp1251": ["Иван Петров", "Анна Смирнова"],
    "cp1252": ["José García", "María Núñez", "Iñaki Peña"],
    "cp1254": ["Ayşe Yılmaz", "Çağrı Öztürk", "İbrahim Şahin"],  # noqa: RUF001
    **{encoding: ["Zoë Müller", "김민준"] for encoding in ("utf-8", "utf-8-sig", "utf-16")},
}


@pytest.mark.parametrize("encoding", CLASSES)
def test_a_class_list_as_excel_saves_it(tmp_path, encoding):
    names = CLASSES[encoding]
    text = "name,id\r\n" + "".join(f"{name},{1000 + n}\r\n" for n, name in enumerate(names))
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    assert [student.name for student in read_roster(tmp_path / "class.csv").students()] == names


@pytest.mark.parametrize("text", ["", "a+AGE-b", "~{<:Ky2;S{~}", "x" * 300_000 + "é"], ids=len)
def test_utf8_stays_as_it_is(text):
    assert decode_text(text.encode()) == text
