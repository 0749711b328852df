from summarizer.models.analysis import ClusterAnalysis, ConceptIndex, Frame, Sentence
from summarizer.models.corpus import Cluster, Collection, Document, Reference, Topic
from summarizer.models.jobs import Job, Preset, Score, Summary, SummarySentence
from summarizer.models.uploads import Upload, UploadChunk
from summarizer.models.work import State, Work

__all__ = [
    "Cluster",
    "ClusterAnalysis",
    "Collection",
    "ConceptIndex",
    "Document",
    "Frame",
    "Job",
    "Preset",
    "Reference",
    "Score",
    "Sentence",
    "State",
    "Summary",
    "SummarySentence",
    "Topic",
    "Upload",
    "UploadChunk",
    "Work",
]
