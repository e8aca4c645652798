"""For games that teach: questions and their topics, typed answers, and teachers' own files."""

from ecs_game.content.encodings import DecodedText, decode_text
from ecs_game.content.file_types import FileContents, FileType
from ecs_game.content.spreadsheets.model import Row, Sheet, Spreadsheet
from ecs_game.content.spreadsheets.reader import read_rows, read_spreadsheet
from ecs_game.content.teaching.packs import QUESTION_PACK, decode_questions
from ecs_game.content.teaching.word_lists import MAX_WORD_LENGTH, WORD_LIST
from ecs_game.features.questions.arithmetic import Operation, arithmetic_question
from ecs_game.features.questions.question import Question, parse_answer
from ecs_game.features.questions.text import plain_line
from ecs_game.features.questions.topics import Topic, add_topic, all_topics

__all__ = [
    "MAX_WORD_LENGTH",
    "QUESTION_PACK",
    "WORD_LIST",
    "DecodedText",
    "FileContents",
    "FileType",
    "Operation",
    "Question",
    "Row",
    "Sheet",
    "Spreadsheet",
    "Topic",
    "add_topic",
    "all_topics",
    "arithmetic_question",
    "decode_questions",
    "decode_text",
    "parse_answer",
    "plain_line",
    "read_rows",
    "read_spreadsheet",
]
