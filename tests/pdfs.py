"""Small PDFs for tests. The same arguments always give the same bytes.

    pdf(
        Heading("Sampling"),
        "Suppress cells with fewer than 10 cases.[^1]",
        Footnote("1", "Cases are unweighted."),
        Table([["Area", "Cases"], ["North", "12"]]),
        PageBreak(),
        "<b>Coverage.</b> A run-in heading starts this paragraph.",
        layout=Layout(running_head="Survey Handbook", labels=["i", "41"]),
    )

A string is a paragraph. In any text, `<b>`, `<i>` and `<u>` tags set words off, `[^1]` is a
footnote marker, and a newline forces a line break, as in "esti-\\nmates".
"""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT = 612, 792
GUTTER = 24
# Regular, bold, italic, both. Vera is embedded, and has ligatures (ﬁ, ﬂ) and signs such as ≤.
FONTS = {
    "Helvetica": ("Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Helvetica-BoldOblique"),
    "Times": ("Times-Roman", "Times-Bold", "Times-Italic", "Times-BoldItalic"),
    "Courier": ("Courier", "Courier-Bold", "Courier-Oblique", "Courier-BoldOblique"),
    "Vera": ("Vera", "VeraBd", "VeraIt", "VeraBI"),
}
HEADING_SCALES = {1: 1.6, 2: 1.3, 3: 1.12, 4: 1.0}
SMALL, RAISED = 0.8, 0.6

for _name in FONTS["Vera"]:
    registerFont(TTFont(_name, f"{_name}.ttf"))


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1


@dataclass(frozen=True)
class Bold:
    """A paragraph in bold, which is no heading."""

    text: str


@dataclass(frozen=True)
class Footnote:
    """Printed at the foot of the column in which `[^marker]` stands, wherever it is listed."""

    marker: str
    text: str


@dataclass(frozen=True)
class Table:
    """Rows of short cells. The first row is bold."""

    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class PageBreak:
    pass


@dataclass(frozen=True)
class Picture:
    """A page of its own that holds only a picture of text."""

    text: str = "A scanned page"


@dataclass(frozen=True)
class Layout:
    font: str = "Helvetica"
    size: float = 11
    margin: float = 72
    columns: int = 1
    leading: float = 1.25
    running_head: str = ""
    footer: str = ""
    # Printed page numbers: 1, 2, 3 by default. Pages beyond a given list have none.
    labels: Sequence[str] | None = None


def pdf(*parts, layout=None, title="", password=None, restricted=False) -> bytes:
    """`password` is needed to open the file; `restricted` only forbids copying and printing."""
    file = io.BytesIO()
    encryption = None
    if password or restricted:
        encryption = StandardEncryption(password or "", "owner", canPrint=0, canCopy=0)
    canvas = Canvas(file, pagesize=(WIDTH, HEIGHT), invariant=True, encrypt=encryption)
    canvas.setTitle(title)
    notes = {part.marker: part.text for part in parts if isinstance(part, Footnote)}
    typesetter = _Typesetter(canvas, layout or Layout(), notes)
    for part in parts:
        typesetter.add(part)
    typesetter.end_page()
    canvas.save()
    return file.getvalue()


@dataclass(frozen=True)
class _Run:
    text: str
    font: str
    size: float
    rise: float = 0
    underlined: bool = False

    @property
    def width(self):
        return stringWidth(self.text, self.font, self.size)


class _Typesetter:
    def __init__(self, canvas, layout, notes):
        self.canvas, self.layout, self.notes = canvas, layout, notes
        room = WIDTH - 2 * layout.margin - GUTTER * (layout.columns - 1)
        self.measure = room / layout.columns
        self.top = HEIGHT - layout.margin
        self.note_leading = layout.size * SMALL * layout.leading
        self.column, self.y, self.note_lines, self.started = 0, self.top, [], False

    @property
    def left(self):
        return self.layout.margin + self.column * (self.measure + GUTTER)

    def add(self, part):
        size = self.layout.size
        match part:
            case str():
                self.paragraph(part, size)
            case Bold(text):
                self.paragraph(f"<b>{text}</b>", size)
            case Heading(text, level):
                self.y -= size * 0.5
                self.make_room(size * 7)
                self.paragraph(f"<b>{text}</b>", size * HEADING_SCALES[level])
            case Table(rows):
                self.table(rows)
            case PageBreak():
                self.end_page()
            case Picture(text):
                self.picture(text)

    def paragraph(self, text, size):
        for line in self.wrap(text, size):
            notes = [
                note_line
                for run in line
                if run.rise and run.text in self.notes
                for note_line in self.wrap(
                    f"[^{run.text}] {self.notes[run.text]}", self.layout.size * SMALL
                )
            ]
            self.make_room(size * self.layout.leading + len(notes) * self.note_leading)
            self.note_lines += notes
            self.y -= size * self.layout.leading
            self.draw(line, self.left, self.y)
        self.y -= self.layout.size * 0.7

    def table(self, rows):
        size = self.layout.size
        for number, row in enumerate(rows):
            self.make_room(size * 1.5)
            self.y -= size * 1.5
            for at, cell in enumerate(row):
                words = self.words(cell if number else f"<b>{cell}</b>", size)
                runs = [run for word in words for run in word]
                self.draw(runs, self.left + at * self.measure / len(row), self.y)
        self.y -= size

    def picture(self, text):
        self.end_page()
        image = Image.new("L", (WIDTH // 2, HEIGHT // 2), "white")
        ImageDraw.Draw(image).text((36, 36), text)
        self.canvas.drawImage(ImageReader(image), 0, 0, WIDTH, HEIGHT)
        self.canvas.showPage()

    def words(self, text, size):
        """Each word as a list of runs, the space after it included."""
        words, tags = [[]], set()
        for piece in filter(None, re.split(r"(</?[biu]>|\[\^[^\]]+\]| )", text)):
            font = FONTS[self.layout.font][("b" in tags) + 2 * ("i" in tags)]
            if re.fullmatch("</?[biu]>", piece):
                tags ^= {piece[-2]}
            elif piece.startswith("[^"):
                words[-1].append(_Run(piece[2:-1], font, size * RAISED, rise=size * 0.35))
            else:
                words[-1].append(_Run(piece, font, size, underlined="u" in tags))
                if piece == " ":
                    words.append([])
        return words

    def wrap(self, text, size):
        lines = []
        for forced in text.split("\n"):
            lines.append([])
            used = 0
            for word in self.words(forced, size):
                if used and used + sum(r.width for r in word if r.text != " ") > self.measure:
                    lines.append([])
                    used = 0
                lines[-1] += word
                used += sum(run.width for run in word)
        return lines

    def draw(self, runs, x, y):
        text, look = self.canvas.beginText(x, y), None
        pending = ""
        for run in runs:
            if look != (run.font, run.size, run.rise):
                text.textOut(pending)
                pending, look = "", (run.font, run.size, run.rise)
                text.setFont(run.font, run.size)
                text.setTextOrigin(x, y + run.rise)
            pending += run.text
            if run.underlined:
                self.canvas.rect(x, y - 2, run.width, 0.6, stroke=0, fill=1)
            x += run.width
        text.textOut(pending)
        self.canvas.drawText(text)

    def make_room(self, height):
        floor = self.layout.margin + (len(self.note_lines) + 1) * self.note_leading
        if self.y - height < floor and self.started:
            if self.column + 1 < self.layout.columns:
                self.end_column()
                self.column += 1
            else:
                self.end_page()
        if not self.started:
            self.started = True
            self.small_print(self.layout.running_head, self.layout.margin, self.top + 24)

    def end_column(self):
        y = self.layout.margin + len(self.note_lines) * self.note_leading
        if self.note_lines:
            self.canvas.line(self.left, y, self.left + 100, y)
        for line in self.note_lines:
            y -= self.note_leading
            self.draw(line, self.left, y)
        self.y, self.note_lines = self.top, []

    def end_page(self):
        if not self.started:
            return
        self.end_column()
        number, labels = self.canvas.getPageNumber(), self.layout.labels
        label = str(number) if labels is None else "".join(labels[number - 1 : number])
        self.small_print(self.layout.footer, self.layout.margin, self.layout.margin - 28)
        self.small_print(label, WIDTH - self.layout.margin - 20, self.layout.margin - 28)
        self.canvas.showPage()
        self.column, self.started = 0, False

    def small_print(self, text, x, y):
        self.draw([_Run(text, FONTS[self.layout.font][0], self.layout.size * 0.85)], x, y)
