"""From a file of texts to topics that can be judged, named, drawn and saved."""

from plsa_teach.study.finding import find_topics
from plsa_teach.study.study import Study, load

__all__ = ["Study", "find_topics", "load"]
