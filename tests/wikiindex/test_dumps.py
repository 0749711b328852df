import bz2
import gzip
import io
import json
from html import escape

import pyarrow.parquet
import pytest

from wikiindex.dumps import Page, dump_files, read_pages
from wikiindex.dumps.wikitext import plain_text
from wikiindex.errors import WikiIndexError

ARTICLES = {'Salt & "Pepper"': "Two spices & more.", "\u00c9clair": "A pastry.\n\nIt has cream."}
OTHERS = {
    "List of spices": "Salt.",
    "Mint (disambiguation)": "A herb, or a place.",
    "Mint": "Mint may refer to: a herb.",
    "Category:Spices": "All of them.",
    "NaCl": "#REDIRECT [[Salt]]",
}
PAGES = ARTICLES | OTHERS


def xml_page(title, *texts, extra="<ns>0</ns>"):
    revisions = "".join(f"<revision><text>{escape(text)}</text></revision>" for text in texts)
    return f"<page><title>{escape(title)}</title>{extra}{revisions}</page>".encode()


def xml_parts():
    return [
        b'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo/>',
        *(xml_page(title, "An older revision.", text) for title, text in PAGES.items()),
        xml_page("Notes", "Talk.", extra="<ns>4</ns>"),
        xml_page("Halite", "Salt.", extra='<ns>0</ns><redirect title="Salt"/>'),
        xml_page("Sage", "A herb or a thinker. {{Disambiguation|geo}}"),
        xml_page("Dill", "A herb. {{Herb-stub}}"),
        b"</mediawiki>",
    ]


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def cirrus():
    pages = [
        {
            "namespace": 0,
            "title": title,
            "text": text,
            "template": ["Template:Italic disambiguation"],
        }
        for title, text in PAGES.items()
    ]
    pages += [
        {"namespace": 4, "title": "Notes", "text": "Talk."},
        {
            "namespace": 0,
            "title": "Sage",
            "text": "A herb.",
            "template": ["Template:Disambiguation"],
        },
        {"namespace": 0, "title": "Not yet indexed"},
    ]
    return json_lines(line for page in pages for line in ({"index": {"_id": "1"}}, page))


def parquet(**columns):
    file = io.BytesIO()
    pyarrow.parquet.write_table(pyarrow.table(columns), file)
    return file.getvalue()


FORMATS = {
    "xml": b"".join(xml_parts()),
    "xml.bz2": bz2.compress(b"".join(xml_parts())),
    "multistream": b"".join(map(bz2.compress, xml_parts())),
    "xml.gz": gzip.compress(b"".join(xml_parts())),
    "cirrus.json.gz": gzip.compress(cirrus()),
    "wikiextractor": "".join(
        f'<doc id="1" url="u" title="{escape(title)}">\n{title}\n\n{escape(text)}\n\n</doc>\n'
        for title, text in PAGES.items()
    ).encode(),
    "wikiextractor json": json_lines(
        {"revid": "1", "title": title, "text": escape(text)} for title, text in PAGES.items()
    ),
    "parquet": parquet(id=list(PAGES), title=list(PAGES), text=list(PAGES.values())),
    "json lines from Windows": b"\xef\xbb\xbf"
    + json_lines({"title": t, "text": x} for t, x in PAGES.items()).replace(b"\n", b"\r\n"),
}


def concepts(tmp_path, data):
    (tmp_path / "dump").write_bytes(data)
    texts = {page.title: page.concept_text().strip() for page in read_pages(tmp_path / "dump")}
    return {title: text for title, text in texts.items() if text}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_articles_and_nothing_else(tmp_path, name):
    assert concepts(tmp_path, FORMATS[name]) == ARTICLES


@pytest.mark.parametrize("name", FORMATS)
def test_a_truncated_dump_is_an_error(tmp_path, name):
    with pytest.raises(WikiIndexError, match="dump is damaged, cut short"):
        concepts(tmp_path, FORMATS[name][:-12])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not MediaWiki XML"),
        (b"%PDF-1.4", "not MediaWiki XML"),
        (b"<html><body>404</body></html>", "XML, but not MediaWiki's"),
        (b"".join(map(bz2.compress, xml_parts()[:3])), "no element found"),
        (b'{"index": {}}\n', "after an index line"),
        (parquet(title=["a"], text=[1]), "column of strings"),
        (b'<!DOCTYPE m [<!ENTITY e SYSTEM "dump">]><mediawiki>&e;</mediawiki>', "undefined entity"),
    ],
)
def test_a_wrong_file_is_named_for_what_it_is(tmp_path, data, cause):
    with pytest.raises(WikiIndexError, match=cause):
        concepts(tmp_path, data)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (
            "'''Salt''' is a [[mineral]]s [[Sodium chloride|''compound'']].",
            "Salt is a minerals compound.",
        ),
        (
            "A{{Box|a={{nested|[[b]]}}|c=d}} b<ref name=x>{{cite|t}} [[z]]</ref> c<ref name=x/>.",
            "A b c.",
        ),
        ("[[File:S.jpg|thumb|A [[heap]]|left]]Salt [[Category:Spices]][[fr:Sel]]", "Salt"),
        ('One\n{| class="x"\n|-\n| cell\n|}\ntwo <math>x^2</math><!-- hidden -->', "One two"),
        (
            '<b id="a">Sea</b> salt<br/>see [http://example.org the site]',
            "Sea salt see the site",
        ),
        ("== Use ==\n* caf&eacute;\n== References ==\nA book.", "Use caf\u00e9"),
        ("Broken [[link and {{template", "Broken [[link and {{template"),
    ],
)
def test_wikitext(source, expected):
    assert " ".join(plain_text(source).split()) == expected


def test_a_title_that_only_looks_like_a_namespace_or_list_is_kept():
    assert all(
        Page(title, "Text.").concept_text() for title in ("Book: A Novel", "Index of refraction")
    )


def test_a_folder_gives_its_dumps_once_without_their_companions(tmp_path):
    for name in (
        "b.xml",
        "a.xml",
        "x-multistream-index.txt.bz2",
        "md5sums.txt",
        "README.md",
        ".DS_Store",
    ):
        (tmp_path / name).touch()
    assert [file.name for file in dump_files([tmp_path, tmp_path / "a.xml"])] == ["a.xml", "b.xml"]


def test_real_samples_are_read_without_markup(data):
    for file in dump_files([data / "wikipedia-formats"]):
        texts = [text for page in read_pages(file) if (text := page.concept_text())]
        assert len(texts) >= 4
        assert not any(mark in text for text in texts for mark in ("{{", "<ref", "[[Category:"))
