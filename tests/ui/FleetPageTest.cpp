#include "tests/ui/WindowDriver.h"

namespace rockyard {

class FleetPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void selectedHostsShareABuildWhichIsThenCopiedToAClusterAndLaunchedThere()
    {
        const lab::Desktop desktop;
        for (const char* name : {"mi300x", "mi210", "login"}) {
            lab::Desktop::addHost(name);
        }
        ensureFolder(desktop.path("recipes"));
        desktop.write("recipes/shared.yaml", "format: 1\nname: shared\nbase: debian:12-slim\ntargets: [gfx90a]\n"
                                             "env: {MADE_FOR: the-rack}\n");
        WindowDriver user;
        user.clickRow("hostTable", "login");
        user.click("useAsLoginNode");
        user.awaitText("partitions", {"gpu (default)|1|4 × mi210|"});
        user.awaitText("hostTable", {"login|Ready|4 × mi210|", "Slurm "});

        user.clickRow("hostTable", "mi210");
        user.awaitText("hostTable", {"mi210|Ready"});
        user.clickRow("hostTable", "mi300x", Qt::ControlModifier);
        user.click("chooseRecipe");
        user.clickRow("recipeList", "shared");
        user.click("build");
        user.awaitText("deliverySummary", {"2 of 2 hosts have the image"});
        QCOMPARE(user.column("deliveries", 3).filter("Copied from").size(), 1);
        user.click("dismissDelivery");

        user.goTo("Containers");
        user.showTab("containerTabs", 1);
        user.clickRow("imageTable", "rockyard/shared:dev");
        user.click("copyImage");
        user.type("copySearch", "login");
        user.click("tickAll");
        user.click("submit");
        user.awaitText("deliverySummary", {"1 of 1 host has the image"});

        user.goTo("Hosts");
        user.clickRow("hostTable", "login");
        user.click("launchOnHost");
        user.type("slurmTime", "2h");
        user.choose("launchImage", "rockyard/shared:dev");
        user.awaitText("planNotes", {"'2h' is not a time limit"});
        user.type("slurmTime", "20");
        user.awaitText("planFlags", {"--gres=gpu:1", "--time=20"});
        for (const auto& [place, text] : {std::pair(0, "#SBATCH --time=20"), {1, "amd.com/gpu: 1"}}) {
            const QString path = desktop.path(QString("export-%1").arg(place));
            user.pick("exportLaunch", "exportMenu", place);
            user.chooseFile(path);
            user.await([&] { return QFile::exists(path); }, "the export");
            QVERIFY(readTextFile(path).contains(text));
        }
        user.click("submit");
        user.awaitText("terminal", {"dev@node1"});
        WindowDriver::enter(user.find("terminal"), "echo $MADE_FOR.\n");
        user.awaitText("terminal", {"the-rack."});
        user.goTo("Containers");
        user.goTo("Hosts");
        user.awaitText("partitions", {"gpu (default)|1|4 × mi210|3|1|"});
        QVERIFY(user.textOf("hostTable").contains("3 of 4 free"));
        user.click("closeTab");
        user.await([] { return !lab::onHost("login", "squeue -h -o %j").contains("rockyard-shell"); }, "the release");
        user.awaitText("hostTable", {"4 of 4 free"});

        user.click("chooseRecipe");
        user.click("build");
        user.choose("slurmPartition", "spare: 4 of 4 GPUs free");
        user.type("slurmTime", "3:00:00");
        user.click("submit");
        user.awaitText("buildReport", {"Queued in Slurm", "more time than its partition allows"});
        user.goTo("Hosts");
        user.awaitText("clusterJobs", {"|Pending|spare|"});
        user.click("cancelClusterJob");
        user.click("confirm");
        user.goTo("Builds");
        user.awaitText("buildReport", {"Cancelled"});
    }

    static void aMovedBaseIsShownBeforeAClustersBuildWhichCanStay()
    {
        const lab::Desktop desktop;
        lab::Desktop::cli({"host", "add", "login", "login", "--slurm"});
        const QString base = "127.0.0.1:22250/moving:nightly";
        const auto publish = [&base](const char* day) {
            lab::onHost(
                "nvidia",
                QString("printf 'FROM debian:12-slim\\nENV DAY=%2\\n' | docker build -q -t %1 - && docker push %1")
                    .arg(base, day));
        };
        ensureFolder(desktop.path("recipes"));
        desktop.write("recipes/moving.yaml",
                      "format: 1\nname: moving\nbase: " + base + "\ncheck: ['test $DAY = monday']");
        publish("monday");
        QCOMPARE(lab::Desktop::cli({"build", "moving", "--host", "login"}).status, 0);
        publish("tuesday");
        WindowDriver user;
        user.clickRow("hostTable", "login");
        user.click("chooseRecipe");
        user.clickRow("recipeList", "moving");
        user.click("build");
        user.click("submit");
        user.click("otherWay");
        user.awaitText("buildReport", {"Built rockyard/moving:dev"});
        QCOMPARE(lab::Desktop::cli({"job", "list", "--json"}).out.count("rockyard/moving:dev"), 2);
    }
};

} // namespace rockyard

QTEST_MAIN(rockyard::FleetPageTest)
#include "FleetPageTest.moc"
