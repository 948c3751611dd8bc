from django.db import migrations


class Migration(migrations.Migration):
    """Only the model's name changes. Its table, and its old name as a proxy, stay."""

    dependencies = [("league", "0011_money")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterModelTable("programme", "league_programme"),
                migrations.RenameModel("Programme", "NightPlan"),
                migrations.CreateModel("Programme", [], {"proxy": True}, bases=("league.nightplan",)),
            ]
        )
    ]
