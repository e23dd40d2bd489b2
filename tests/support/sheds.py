"""An invented chapter as a town might hold it in Word, with a few slips."""

from xml.sax.saxutils import escape

from support.documents import docx, paragraph, run

CHAPTER = """\
Chapter 14. Sheds and Yards
Town of Elmwood
§ 14-1. Definitions.
LARGE LOT
A lot with 20,000 square feet or more of land.
SWALE
A shallow channel that carries rain.
§ 14-2. Permits.
A. No person shall build a shed without a permit, except as Subsection B provides.
B. A shed of 100 square feet or less is exempt from this section.
C. The permit fee is $75.
D. The Town shall decide within 20 business days after the application.
§ 14-3. Standards.
A. No shed shall be taller than twelve (12) feet.
B. A shed shall stand at least ten (10) feet from each lot line.
C. On a large lot, the Town may waive Subsection B when it decides under § 14-2D.
D. A shed that breaks § 14-3E shall be removed by the City.
"""


def in_word(text=CHAPTER):
    return docx(*(paragraph(run(escape(line))) for line in text.splitlines()))
