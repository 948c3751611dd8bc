from django.urls import include, path

from league.pages.seasons import adjustments, calendar, export, manage, members, news, rules, scoring

_season = [
    path("", manage.manage, name="season-manage"),
    path("rules/", rules.season_rules, name="season-rules"),
    path("rules/sheet/", rules.season_sheet, name="season-rules-sheet"),
    path("publish/", manage.publish, name="season-publish"),
    path("close/", manage.close, name="season-close"),
    path("reopen/", manage.reopen, name="season-reopen"),
    path("next/", manage.start_next, name="season-next"),
    path("points/", scoring.scoring_page, name="season-scoring"),
    path("plan/", calendar.plan, name="season-plan"),
    path("adjustments/", adjustments.adjustments_page, name="season-adjustments"),
    path("members/", members.members_page, name="season-members"),
    path("site.html", export.site, name="season-site"),
    path("export/<slug:what>.<slug:extension>", export.export, name="export"),
]
urlpatterns = [
    path("admin/seasons/<int:season_id>/", include(_season)),
    path("admin/nights/<int:night_id>/news/", news.news_page, name="night-news"),
    path("admin/nights/<int:night_id>/news/print/", news.print_news, name="night-news-print"),
]
