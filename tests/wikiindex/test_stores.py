"""The contract that every store keeps. `QFSUM_TEST_ELASTICSEARCH_URL` adds a real Elasticsearch."""

import os

import numpy as np
import pytest

from wikiindex.stores.connection import Connection, ServerSettings
from wikiindex.stores.embedded import EmbeddedStore, save
from wikiindex.stores.versions import Versions

REAL_ELASTICSEARCH = os.environ.get("QFSUM_TEST_ELASTICSEARCH_URL")
PLACES = ["embedded", "opensearch", "adapter", *["elasticsearch"] * bool(REAL_ELASTICSEARCH)]


class File:
    def __init__(self, path):
        self._path = path

    def publish(self, source):
        save(source, self._path)

    def active(self):
        return EmbeddedStore(self._path)


@pytest.fixture(params=PLACES)
def place(request, tmp_path, alias):
    if request.param == "embedded":
        yield File(tmp_path / "index")
        return
    if request.param == "opensearch":
        settings = ServerSettings(
            product="OpenSearch", url=request.getfixturevalue("opensearch"), alias=alias
        )
    else:
        url = (
            request.getfixturevalue("adapter").url
            if request.param == "adapter"
            else REAL_ELASTICSEARCH
        )
        settings = ServerSettings(product="Elasticsearch", url=url, alias=alias)
    yield Versions(settings)
    indices = Connection(settings).client.indices
    for name in indices.get_mapping(index=f"{alias}-*"):
        indices.delete(index=name)


def assert_same_vectors(first, second, terms):
    for ours, theirs in zip(
        vars(first.vectors(terms)).values(), vars(second.vectors(terms)).values(), strict=True
    ):
        assert np.array_equal(ours, theirs)


def test_a_store_gives_back_what_it_was_given(place, indexes):
    place.publish(indexes[0])
    store = place.active()
    assert store.info == indexes[0].info
    terms = ["w7", "unknown", "\u03b1\u03b2\u03b3", "w7", "", 'a"b/c *', "x" * 600, "w4499"]
    assert store.vectors(terms).lengths.tolist() == [6, 0, 300, 6, 0, 0, 0, 6]
    for asked in (terms, terms, []):
        assert_same_vectors(store, indexes[0], asked)
    assert store.titles([299, 0, 250, 0]) == [
        "\u00c9tude 299",
        "\u00c9tude 0",
        "\u00c9tude 250",
        "\u00c9tude 0",
    ]
    assert store.titles([]) == []


def test_a_copy_back_to_a_file_is_the_same_file(place, indexes, tmp_path):
    assert indexes[0].info.term_pages > 1
    place.publish(indexes[0])
    save(place.active(), tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes() == indexes[0].path.read_bytes()


def test_a_reader_keeps_its_version_while_a_new_one_comes_into_use(place, indexes):
    place.publish(indexes[0])
    reader = place.active()
    for _ in range(2):
        place.publish(indexes[1])
    assert place.active().info == indexes[1].info != reader.info
    assert_same_vectors(reader, indexes[0], ["\u03b1\u03b2\u03b3"])
    assert_same_vectors(place.active(), indexes[1], ["\u03b1\u03b2\u03b3"])


class Interrupted:
    def __init__(self, source):
        self.info, self.vectors, self.term_page = source.info, source.vectors, source.term_page

    def titles(self, concepts):
        raise KeyboardInterrupt


def test_a_stopped_copy_leaves_the_old_version_in_use(place, indexes):
    place.publish(indexes[0])
    with pytest.raises(KeyboardInterrupt):
        place.publish(Interrupted(indexes[1]))
    assert place.active().info == indexes[0].info
    place.publish(indexes[1])
    assert place.active().titles([298]) == indexes[1].titles([298])
