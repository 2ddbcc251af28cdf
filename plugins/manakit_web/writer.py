"""The report writer behind `--html`."""

from manakit import Report, ReportWriter


class HtmlWriter(ReportWriter):
    """Writes an analysis, a comparison or a build as one web page that needs no other file."""

    name = "html"

    def write(self, report: Report) -> str:
        from manakit_web.views.report import written

        return written(report)
