import plsa_teach as pt
from plsa_teach.analysis.typical import typical_documents

CORPUS = pt.Corpus([[9, 9, 1, 5, 0, 0], [0, 0, 0, 3, 9, 0]])
TOPICS = [[1, 0, 0.5], [0, 1, 0.5]]
MIXTURES = [[1, 1, 1, 0.6, 0, 0.9], [0, 0, 0, 0.1, 1, 0.1], [0, 0, 0, 0.3, 0, 0]]
MODEL = pt.Model(TOPICS, MIXTURES)


def test_copies_empty_documents_and_those_of_other_topics_are_left_out():
    assert typical_documents(CORPUS, MODEL, 0, 10) == [0, 3, 2]
    assert typical_documents(CORPUS, MODEL, 0, 2) == [0, 3]
    assert typical_documents(CORPUS, MODEL, 1, 10) == [4]


def test_a_topic_that_leads_nowhere_shows_the_documents_that_have_some():
    assert typical_documents(CORPUS, MODEL, 2, 10) == [3]
