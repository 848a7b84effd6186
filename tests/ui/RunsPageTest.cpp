#include "tests/support/Commands.h"
#include "tests/support/NotificationService.h"
#include "tests/ui/WindowDriver.h"

#include <QDesktopServices>

namespace rockyard {

class RunsPageTest : public QObject {
    Q_OBJECT

public Q_SLOTS:
    void openInBrowser(const QUrl& url) { m_opened = url; }

private:
    QUrl m_opened;

    static void chooseImage(WindowDriver& user)
    {
        user.await([&] { return user.find<QComboBox>("launchImage")->count() > 0; }, "the images");
        user.choose("launchImage", "debian:12-slim");
    }

private Q_SLOTS:
    static void aSweepWaitsForItsGpusAndAFailedRunIsExplainedFetchedEnteredAndRunAgain()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("east");
        WindowDriver user;
        user.clickRow("hostTable", "east");
        user.click("launchOnHostRun");
        chooseImage(user);
        user.click("submit");
        user.awaitText("formProblem", {"There is no command"});
        QCOMPARE_LE(user.find("runSheet")->minimumSizeHint().height(), 700);
        user.type("runCommand",
                  "echo $LR >$ROCKYARD_OUTPUT/rate; [ $LR = 2 ] && echo Memory access fault by GPU node-1 "
                  "&& exit 6; sleep 600");
        user.click("allGpus");
        user.showTab("launchTabs", 4);
        user.type("runEach", "LR=1,2");
        user.await([&] { return user.find<QPushButton>("submit")->text() == "Submit 2 runs"; }, "the count");
        user.click("submit");

        user.awaitText("runTable", {"0 of 2 ended|east"});
        user.clickRow("memberTable", "2");
        user.awaitText("runOutcome", {"Waiting for its GPUs on east, behind dev"});
        user.clickRow("memberTable", "1");
        user.showTab("runTabs", 1);
        user.awaitText("runFacts", {"LR=1", "GPUs 0–3", "0% busy on average"});
        user.find("fetchOutputs");
        user.click("cancelRun");
        user.click("confirm");
        user.awaitText("runOutcome", {"Cancelled after"});
        user.showTab("runTabs", 0);
        user.clickRow("memberTable", "2");
        user.awaitText("runOutcome", {"memory access fault"});
        user.awaitText("log", {"by GPU node-1"});

        user.showTab("runTabs", 2);
        user.await([&] { return user.visible("outputTable") && user.column("outputTable") == QStringList{"rate"}; },
                   "the output");
        user.click("fetchOutputs");
        user.awaitText("runFetch", {"Fetched to"});
        QCOMPARE(lab::onHost("desktop", "cat ~/Downloads/rockyard/*LR=2/rate"), "2");
        user.click("runShell");
        user.awaitText("terminal", {"dev@after-run"});
        WindowDriver::enter(user.find("terminal"), "echo $(cat $ROCKYARD_OUTPUT/rate)-$LR.\n");
        user.awaitText("terminal", {"2-2."});
        user.click("closeTab");

        user.click("runAgain");
        user.awaitText("runTable", {"Failed (6)|east|GPUs 0–3"});
        const qsizetype rows = user.column("runTable").size();
        user.pick("moreRunActions", "runMenu", "Delete this run…");
        user.click("confirm");
        user.await([&] { return user.column("runTable").size() == rows - 1; }, "the deletion");
        user.click("newRun");
        auto* hosts = user.find<QMenu>("newRunHosts");
        const QList<QAction*> actions = hosts->actions();
        QTest::mouseClick(hosts, Qt::LeftButton, {},
                          hosts->actionGeometry(*std::ranges::find(actions, "On east…", &QAction::text)).center());
        QVERIFY(user.find<QPlainTextEdit>("runCommand")->toPlainText().startsWith("echo $LR"));
        user.click("cancel");
    }

    void aBuildAnImageAndAContainerEachStartARunWhosePortOpensAndWhoseEndIsAnnounced()
    {
        const lab::Desktop desktop;
        NotificationService notifications;
        lab::Desktop::addHost("east");
        const QString recipe =
            desktop.write("r.yaml", "format: 1\nname: served\nbase: debian:12-slim\nlaunch: {ports: [7421]}");
        const lab::Outcome built = lab::Desktop::cli({"build", recipe, "--host", "east"});
        QVERIFY2(built.status == 0, qPrintable(built.err));
        WindowDriver user;
        const auto run = [&user](const QString& button, const QString& command) {
            button.isEmpty() ? user.runFromPalette("run a job with its") : user.click(button);
            user.await([&] { return user.find<QComboBox>("launchImage")->currentText().contains("served"); }, "it");
            user.type("runCommand", command);
            user.click("submit");
            user.awaitText("runTable", {command.left(20)});
        };
        user.goTo("Builds");
        user.clickRow("buildTable", "served");
        run("launchRun", QString(servesOnPort7421).simplified());
        user.awaitText("log", {"ready"});
        QDesktopServices::setUrlHandler("http", this, "openInBrowser");
        user.click("port-7421");
        QDesktopServices::unsetUrlHandler("http");
        QVERIFY(lab::runProgram({"busybox", "wget", "-q", "-O", "-", m_opened.toString()}).out.contains("served"));
        user.click("cancelRun");
        user.click("confirm");

        user.goTo("Containers");
        user.showTab("containerTabs", 1);
        user.clickRow("imageTable", "rockyard/served:dev");
        run("launchImageRun", "sleep 1; exit 4");
        user.await([&] { return !notifications.shown.filter("The run on east has failed: sleep 1").isEmpty(); }, "it");

        user.goTo("Containers");
        user.click("launchImage");
        user.awaitText("terminal", {"dev@served"});
        WindowDriver::enter(user.find("terminal"), "echo from-$((1+1)) | tee ~/note\n");
        user.awaitText("terminal", {"from-2"});
        user.click("closeTab");
        user.showTab("containerTabs", 0);
        user.clickRow("containerTable", "served-dev");
        run({}, "sleep 1; cat ~/note");
        user.awaitText("log", {"from-2"});
        user.await([&] { return !notifications.shown.filter("The run on east has succeeded").isEmpty(); }, "news");
        lab::onHost("east", "docker rm -f served-dev");
    }

    static void selectedHostsTestTheirNetworkAndTheWindowStopsThePartnerOfAFailedRun()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("east");
        lab::Desktop::addHost("west");
        WindowDriver user;
        user.clickRow("hostTable", "west");
        user.awaitText("hostTable", {"west|Ready"});
        user.clickRow("hostTable", "east", Qt::ControlModifier);
        user.click("testNetworkOfHosts");
        user.type("networkImage", "debian:12-slim");
        user.click("submit");
        user.awaitText("networkFindings", {"on fabric, it reaches west", "fall back to TCP", "Index 3"});
        user.click("cancel");

        user.click("runOnHosts");
        chooseImage(user);
        user.type("runCommand", "[ $(uname -n) = west ] && exit 5; sleep 600");
        user.click("submit");
        user.awaitText("runTable", {"Failed (5)|"});
        user.awaitText("runTitle", {"on west"});
        user.await([&] { return user.column("memberTable", 1).contains("Stopped"); }, "the partner's end");
        user.click("refreshRuns");
        QVERIFY(user.window().minimumSizeHint().width() <= 1280);
    }
};

} // namespace rockyard

QTEST_MAIN(rockyard::RunsPageTest)
#include "RunsPageTest.moc"
