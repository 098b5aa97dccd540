"""Text that would do harm if taken for anything but text, and a client that looks for it."""

import csv
import io
import json
import re
import zipfile
from collections import defaultdict
from email.message import Message

import lxml.etree
import lxml.html
import openpyxl
from django.db import connection, transaction
from django.test import Client

# A formula, both quotes, an attribute, a tag, an entity, and both ways out of a folder.
ODD = "=1+1\"' x-on=1><x-tag>&lt/../..\\"
WHOLE = re.compile(re.escape(ODD) + "([a-z]+)")
SAFE_NAME = re.compile(r"\w[\w.~-]*", re.ASCII)


def odd(field):
    """It ends in its field's name, so that it can be recognised wherever it comes out."""
    return ODD + field


class Inspector(Client):
    """Looks into every answer, and into every file that an answer holds.

    `faults` says where text did not stay text. `whole` gives, for each kind of file, the fields
    whose text came out just as it went in.
    """

    def __init__(self):
        super().__init__(raise_request_exception=False)
        self.faults, self.whole = set(), defaultdict(set)

    def request(self, **request):
        answer, where = super().request(**request), request["PATH_INFO"]
        if answer.status_code >= 500:
            self.faults.add(f"{where} failed with {answer.exc_info and answer.exc_info[1]!r}")
        elif disposition := answer.get("Content-Disposition"):
            self._download(where, disposition, answer.getvalue())
        elif kind := re.match(r"\w+/(html|json)", answer.get("Content-Type", "")):
            self.inspect(f"{where}.{kind[1]}", answer.content)
        return answer

    def submit(self, url, form, **options):
        """Posts a form, after trying it with a NUL in each of its odd fields in turn."""
        for name, value in form.items():
            if isinstance(value, str) and ODD in value:
                with transaction.atomic(), self.watching_for_nul(f"{url}, {name}"):
                    self.post(url, form | {name: f"{value}\0more"}, **options)
                    transaction.set_rollback(True)
        answer = self.post(url, form, follow=True, **options)
        assert answer.status_code == 200, answer.text
        return answer

    def watching_for_nul(self, where):
        """PostgreSQL would refuse one, and SQLite would cut the text short at it."""

        def watch(execute, sql, values, *rest):
            if any(isinstance(v, str) and ("\0" in v or r"\u0000" in v) for v in values or ()):
                self.faults.add(f"{where}: a NUL reached the database")
            return execute(sql, values, *rest)

        return connection.execute_wrapper(watch)

    def inspect(self, name, content):
        kind = name.rpartition(".")[2]
        if content and (read := getattr(self, f"_{kind}", None)):
            self.whole[kind].update(WHOLE.findall(" ".join(read(name, content))))

    def _download(self, where, disposition, content):
        header = Message()
        header["Content-Disposition"] = disposition
        name = header.get_filename()
        if header.get_content_disposition() != "attachment" or re.search(r"[/\\\0-\x1f]", name):
            self.faults.add(f"{where} is sent as {disposition}")
        if not where.startswith("/documents/"):  # A document is given back just as it came.
            self.inspect(f"{where}: {name}", content)

    def _html(self, name, content):
        page = lxml.html.document_fromstring(b"<p>" + content)
        if page.xpath("//x-tag | //*[@x-on]"):
            self.faults.add(f"{name} holds markup that was typed")
        texts = [page.text_content(), *page.xpath("//@*")]
        if any("&lt;x-tag" in text for text in texts):
            self.faults.add(f"{name} escapes text twice")
        return texts

    def _json(self, name, content):
        return _strings(json.loads(content))

    def _jsonl(self, name, content):
        return _strings([json.loads(line) for line in content.splitlines()])

    def _csv(self, name, content):
        cells = _strings(list(csv.reader(io.StringIO(content.decode("utf-8-sig")))))
        if any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells):
            self.faults.add(f"{name} holds a formula")
        return cells

    def _xlsx(self, name, content):
        book = openpyxl.load_workbook(io.BytesIO(content))
        cells = [cell for sheet in book for row in sheet for cell in row]
        if any(cell.data_type == "f" for cell in cells):
            self.faults.add(f"{name} holds a formula")
        return _strings([cell.value for cell in cells])

    def _docx(self, name, content):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            body = lxml.etree.fromstring(archive.read("word/document.xml"))
        return ["".join(paragraph.itertext()) for paragraph in body.iter("{*}p")]

    def _zip(self, name, content):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                if not all(map(SAFE_NAME.fullmatch, member.split("/"))):
                    self.faults.add(f"{name} holds the path {member}")
                if not member.startswith("files/") or member.endswith(".zip"):
                    self.inspect(f"{name}: {member}", archive.read(member))
        return []


def _strings(value):
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        return [string for each in value for string in _strings(each)]
    return [value] if isinstance(value, str) else []
