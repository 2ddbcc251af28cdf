"""The report writer behind `--html`."""

from manakit import Report, ReportWriter


class HtmlWriter(ReportWriter):
    """Writes a result as one web page that needs no other file."""

    name = "html"

    def write(self, report: Report) -> str:
        from manakit_web.views.report import report_page

        return report_page(report)
