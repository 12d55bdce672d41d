"""Reads a sample and a server as JSON on standard input, and prints ragas's verdict on each statement."""

import asyncio
import json
import sys

from openai import AsyncOpenAI
from ragas.llms import llm_factory
from ragas.metrics.collections import Faithfulness

# The default of 1,024 would cut off the verdicts on a whole report.
MAX_TOKENS = 16_000


class FaithfulnessWithVerdicts(Faithfulness):
    """The metric unchanged, keeping the verdicts that it otherwise reduces to one score."""

    verdicts = ()

    def _compute_score(self, verdicts) -> float:
        self.verdicts = verdicts.statements
        return super()._compute_score(verdicts)


job = json.load(sys.stdin.buffer)
client = AsyncOpenAI(base_url=job["baseUrl"], api_key=job["apiKey"], timeout=None)
metric = FaithfulnessWithVerdicts(llm=llm_factory(job["model"], client=client, max_tokens=MAX_TOKENS))
asyncio.run(metric.ascore(user_input=job["question"], response=job["answer"], retrieved_contexts=job["contexts"]))
json.dump([verdict.model_dump() for verdict in metric.verdicts], sys.stdout)
