"""For games that teach: arithmetic questions, typed answers, and teachers' spreadsheets."""

from ecs_game.content.spreadsheets import read_rows
from ecs_game.features.questions.arithmetic import Operation, arithmetic_question
from ecs_game.features.questions.question import Question, parse_answer

__all__ = ["Operation", "Question", "arithmetic_question", "parse_answer", "read_rows"]
