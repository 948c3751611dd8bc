from django.urls import include, path

from league.pages.money import book, fees, night, report

_season = [
    path("fees/", fees.season_page, name="season-fees"),
    path("book/", book.book_page, name="book"),
    path("book/add/", book.add_line, name="book-add"),
    path("book.<slug:extension>", book.export, name="book-export"),
    path("report/", report.report_page, name="report"),
    path("report.<slug:extension>", report.export, name="report-export"),
]
_night = [
    path("fees/", fees.night_page, name="night-fees"),
    path("money/", night.money_page, name="night-money"),
    path("money/<int:player_id>/", night.other_amount, name="night-other-amount"),
]
urlpatterns = [
    path("admin/seasons/<int:season_id>/", include(_season)),
    path("admin/nights/<int:night_id>/", include(_night)),
]
