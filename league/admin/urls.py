from django.urls import path

from league.admin import accounts, backups, calendar, history, home, identities, rules, scoring, season_pages, tables
from league.sheets import views as sheets

urlpatterns = [
    path("", home.home),
    path("accounts/", accounts.accounts_page, name="accounts"),
    path("accounts/invite/", accounts.invite_page, name="invite"),
    path("accounts/invitations/<int:invitation_id>/revoke/", accounts.revoke_invitation, name="revoke-invitation"),
    path("accounts/<int:user_id>/", accounts.change_account, name="change-account"),
    path("backups/", backups.backups_page, name="backups"),
    path("history/", history.history_page, name="history"),
    path("nights/<int:night_id>/open-table/", tables.open_table_page, name="open-table"),
    path("nights/<int:night_id>/rules/", rules.night_rules, name="night-rules"),
    path("nights/<int:night_id>/rules/sheet/", rules.night_sheet, name="night-rules-sheet"),
    path("seasons/<int:season_id>/rules/", rules.season_rules, name="season-rules"),
    path("seasons/<int:season_id>/rules/sheet/", rules.season_sheet, name="season-rules-sheet"),
    path("matches/<int:match_id>/join/", tables.join, name="match-join"),
    path("matches/<int:match_id>/substitute/", tables.substitute, name="match-substitute"),
    path("matches/<int:match_id>/swap/", tables.swap, name="match-swap"),
    path("matches/<int:match_id>/replay/", tables.replay, name="match-replay"),
    path("nights/<int:night_id>/move/", calendar.move, name="night-move"),
    path("seasons/<int:season_id>/", season_pages.manage, name="season-manage"),
    path("seasons/<int:season_id>/publish/", season_pages.publish, name="season-publish"),
    path("seasons/<int:season_id>/close/", season_pages.close, name="season-close"),
    path("seasons/<int:season_id>/reopen/", season_pages.reopen, name="season-reopen"),
    path("seasons/<int:season_id>/next/", season_pages.start_next, name="season-next"),
    path("seasons/<int:season_id>/points/", scoring.scoring_page, name="season-scoring"),
    path("seasons/<int:season_id>/plan/", calendar.plan, name="season-plan"),
    path("seasons/<int:season_id>/export/<slug:what>.<slug:extension>", sheets.export, name="export"),
    path("import/", sheets.upload, name="import"),
    path("import/<uuid:key>/", sheets.preview, name="import-preview"),
    path("players/<int:player_id>/merge/", identities.merge, name="player-merge"),
    path("players/<int:player_id>/anonymise/", identities.anonymise, name="player-anonymise"),
]
