from django.urls import path

from league.pages.accounts import views, welcome

urlpatterns = [
    path("welcome/<slug:key>/", welcome.welcome, name="welcome"),
    path("admin/accounts/", views.accounts_page, name="accounts"),
    path("admin/accounts/invite/", views.invite_page, name="invite"),
    path("admin/accounts/invitations/<int:invitation_id>/revoke/", views.revoke_invitation, name="revoke-invitation"),
    path("admin/accounts/<int:user_id>/", views.change_account, name="change-account"),
]
