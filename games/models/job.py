from django.db import models


class JobLane(models.TextChoices):
    """Jobs in one lane never wait for those in another."""

    PROMPT = "prompt"
    MAIL = "mail"
    PUSH = "push"
    HEAVY = "heavy"
    SOLVE = "solve"


class Job(models.Model):
    """Work that is still to be done, or has failed for good: see `games.jobs.queue`."""

    name = models.CharField(max_length=40)
    arguments = models.JSONField(default=dict)
    lane = models.CharField(max_length=8, choices=JobLane)
    # Until its first try, so that the same job is not waiting twice.
    key = models.UUIDField(null=True, unique=True)
    run_at = models.DateTimeField(null=True, help_text="Empty once its last try has failed.")
    tries = models.PositiveSmallIntegerField(default=0)
    problem = models.CharField(max_length=100, blank=True, help_text="The log has the details.")

    class Meta:
        # The admin lists only the jobs that have failed.
        verbose_name = "failed job"
        indexes = [models.Index(fields=["lane", "run_at"], name="job_order")]

    def __str__(self) -> str:
        return self.name
