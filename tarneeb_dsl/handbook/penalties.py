"""The section of a handbook that says what offences at the table cost."""

from __future__ import annotations

from tarneeb_dsl.handbook import document as d
from tarneeb_dsl.handbook.outline import Outline
from tarneeb_dsl.handbook.references import apart_from_added_scoring
from tarneeb_dsl.words.translator import Translator, capitalised


def penalty_sections(translator: Translator, outline: Outline) -> list[d.Section]:
    """One section with each of the rules' penalties, or no section if they have none."""
    blocks: list[d.Block] = []
    for penalty in translator.model.penalties:
        blocks.append(d.Heading(capitalised(translator.term(penalty))))
        apart = apart_from_added_scoring(translator, outline) if penalty.stops_play else ""
        blocks.append(d.Paragraph(f"{translator.describe(penalty)} {apart}".strip()))
        if note := translator.current_words(penalty, "note"):
            label = translator.say("handbook.ruling")
            blocks.append(d.Items([translator.say("handbook.labelled", label=label, text=note)]))
    return [d.Section(translator.say("score.penalties"), blocks)] if blocks else []
