"""nbgrader's settings for this course. docs/nbgrader.md in svmlab is the guide."""

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "svm"
# c.Exchange.root = "/srv/nbgrader/exchange"  # if the hub's own settings do not give it

# Keep the rest. Without it nbgrader would hand out the solutions and the rubric.
c.BaseConverter.exporter_class = "svmlab.classroom.habits.Refusal"
c.GenerateFeedback.exporter_class = "svmlab.classroom.feedback.Pages"
c.GenerateFeedback.force = True  # a page made before the last mark is out of date
c.ExchangeFactory.release_feedback = "svmlab.classroom.feedback.FreshRelease"
c.ExportApp.plugin_class = "svmlab.classroom.export.Export"
