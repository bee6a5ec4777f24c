"""Django looks for an app's models here; each step keeps its own."""

import annotation.campaigns.agreement
import annotation.campaigns.applications
import annotation.campaigns.models
import annotation.campaigns.throttle
import annotation.campaigns.tokens
import annotation.corpus.models
import annotation.history.models
import annotation.jobs.models
import annotation.judging.models
import annotation.pyramids.models
import annotation.summaries.models
import annotation.summaries.references.models
import annotation.summaries.runs.models
import annotation.topics.awaited
import annotation.topics.models  # noqa: F401
