#include "tests/support/NotificationService.h"
#include "tests/support/Repository.h"
#include "tests/ui/WindowDriver.h"

#include <QClipboard>
#include <QTreeWidget>
#include <QUuid>

namespace rockyard {

class BuildsPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aFailureIsReadRetriedComparedAndStillThereWithoutItsHost()
    {
        const lab::Desktop desktop;
        NotificationService notifications;
        const QString name = "w" + QUuid::createUuid().toString(QUuid::Id128).left(8);
        lab::Desktop::addHost("mi300x");
        ensureFolder(desktop.path("catalog"));
        desktop.write("catalog/huge.yaml",
                      "format: 1\nname: huge\ndescription: Wants a big disk\ndiskGigabytes: 9000\nbuild: ['true']");
        const QString recipe = desktop.write("r.yaml", QString(R"(format: 1
name: %1
base: debian:12-slim
components:
  calm:
    kind: script
    env: {MAX_JOBS: '1'}
    options: {build: 'for n in $(seq 20); do echo calm $n; sleep 0.1; done; touch /var/cache/rockyard/%1'}
  greedy:
    kind: script
    env: {MAX_JOBS: '2'}
    options:
      build: |
        for n in $(seq 20); do echo greedy $n; sleep 0.1; done; until [ -e /var/cache/rockyard/%1 ]; do sleep 0.1; done
        sleep 3; echo 'a.c:1:1: warning: odd'; seq 500
        [ $MAX_JOBS -le 1 ] || sh -c 'kill -KILL $$' || { seq -f 'more %.0f' 60000; exit 1; }
)")
                                                           .arg(name));
        {
            WindowDriver user;
            buildFile(user, recipe);
            user.awaitText("buildOutcome", {"Compiling greedy failed", "lack of memory", "Killed"});
            user.await([&] { return onScreen(user).contains(" Killed"); }, "the log to open at the error");
            QVERIFY(!user.textOf("log").contains("calm 7"));
            readOnASmallScreen(user);
            readTheLog(user, desktop);

            QCOMPARE(user.find<QPushButton>("retry")->text(), "Retry with 1 job");
            user.click("retry");
            user.awaitText("buildOutcome", {"Built rockyard/" + name});
            QCOMPARE(stepNamed(user, "Compiling calm")->text(1), "cached");
            user.await([&] { return notifications.shown.filter(name).size() == 2; }, "two notifications");
            QVERIFY(
                notifications.shown.filter(name)[0].startsWith(name + " on mi300x failed: Compiling greedy failed"));

            user.pick("moreActions", "buildMenu", "Compare with another build…");
            user.click("onlyDifferences");
            QVERIFY(user.column("comparison").contains("Image size") && !user.column("comparison").contains("Base"));
            user.clickRow("comparison", "State");
            user.awaitText("comparison", {"State|succeeded|failed"});
            user.click("close");
            freeSpace(user, desktop, QString("rockyard/%1:dev").arg(name));
        }
        desktop.configureSsh("Host mi300x\n Port 1\nHost *");
        WindowDriver user;
        user.goTo("Builds");
        user.type("buildSearch", "failed " + name);
        user.awaitText("buildOutcome", {"Compiling greedy failed"});
        QCOMPARE(user.column("buildTable"), QStringList{name});
        user.type("buildSearch", "no such build");
        user.click("showAllBuilds");
        user.clickRow("buildTable", name);
        user.awaitText("log", {"greedy 20", "==> [succeeded] Build succeeded"});
        QVERIFY(!user.visible("buildNotice"));
    }

    static void whatBrokeABuildIsShownSearchedForAcrossARestartAndPatchedInAShell()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi300x");
        lab::Desktop::cli({"host", "edit", "mi300x", "--builds-at-once", "100"});
        const lab::Repository source;
        const QString& name = source.branch;
        source.run("echo " + name + " >mark; echo 'tile = 64' >config; commit 'Start'");
        source.publish();
        const QString recipe = desktop.write("r.yaml", QString(R"(format: 1
name: %1
base: lab/python:12
components:
  kernels: {kind: script, source: '%2', version: %1, options: {build: [mkdir build, cd build, grep 64 ../config]}}
)")
                                                           .arg(name, lab::Repository::url));
        QCOMPARE(lab::Desktop::cli({"build", recipe, "--host", "mi300x"}).status, 0);
        source.run(
            "commit 'Tidy the docs'; echo 'tile = 63' >config; commit 'Use odd tiles'; commit 'Add a benchmark'");
        source.publish();
        QCOMPARE(lab::Desktop::cli({"build", recipe, "--host", "mi300x"}).status, 1);
        {
            WindowDriver user;
            user.goTo("Builds");
            user.type("buildSearch", name);
            user.awaitText("changes", {"with 3 new commits", "Use odd tiles"});
            user.click("showAllChanges");
            user.awaitText("allChanges", {"Add a benchmark"});
            user.click("bisectBoth");
            QCOMPARE(user.find<QLineEdit>("bisectGood")->text(), source.commitCalled("Start"));
            user.click("submit");
            user.awaitText("searchOutcome", {"3 commits of kernels left"});
            user.await([&] { return user.column("trialTable", 1).contains("Bad"); }, "the first verdict");
            user.click("stopSearch");
            user.click("cancel");
        }
        WindowDriver user;
        user.goTo("Builds");
        user.clickRow("buildTable", "Bisect of " + name);
        user.awaitText("searchOutcome", {"The first bad commit of kernels is", "Use odd tiles"});
        user.click("copyFinding");
        QVERIFY(QApplication::clipboard()->text().contains("Last good: " + source.commitCalled("Tidy the docs")));
        user.showTab("searchTabs", 0);
        user.click("trialLog");
        user.awaitText("buildOutcome", {"Compiling kernels failed"});
        user.clickRow("buildTable", "Bisect of " + name);
        user.click("deleteSearch");
        user.click("confirm");
        user.type("buildSearch", "failed " + name);
        user.await([&] { return user.column("buildTable").size() == 1; }, "the search's builds to go");

        user.click("failureShell");
        user.awaitText("terminal", {"The step failed here", "root@failure:/src/build#"});
        WindowDriver::enter(user.find("terminal"), "sed -i s/63/64/ ../config\n");
        QTest::keyClick(user.find("terminal"), Qt::Key_Up);
        QTest::keyClick(user.find("terminal"), Qt::Key_Up);
        WindowDriver::enter(user.find("terminal"), "\n");
        user.awaitText("terminal", {"tile = 64"});
        user.click("keepPatchHere");
        user.awaitText("patchText", {"-tile = 63", "+tile = 64"});
        user.click("submit");
        user.click("retryPatched");
        user.await([&] { return user.visible("confirm") || user.textOf("buildOutcome").contains("Built"); }, "it");
        if (user.visible("confirm")) {
            user.click("confirm");
        }
        user.awaitText("buildOutcome", {"Built rockyard/" + name});
        user.click("closeTab");

        user.goTo("Containers");
        user.showTab("containerTabs", 1);
        user.clickRow("imageTable", "rockyard/" + name + ":dev");
        user.click("compareImages");
        user.awaitText("imageDifferences", {"kernels|component|"});
        user.click("copyDifferences");
        QVERIFY(QApplication::clipboard()->text().contains(source.commitCalled("Add a benchmark").left(12)));
        user.click("close");
        user.clickRow("imageTable", "rockyard/" + name + ":dev-previous", Qt::ControlModifier);
        user.click("deleteImages");
        user.awaitText("confirmation", {"Delete these 2 images?"});
        user.click("confirm");
        user.await([&] { return user.column("imageTable").filter(name).isEmpty(); }, "both to go");
        QVERIFY(!lab::onHost("mi300x", "docker images").contains(name));
    }

    static void aMovedBaseAndAnothersNameAreQuestionsAndALostImageIsRebuilt()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi300x");
        const QString name = "n" + QUuid::createUuid().toString(QUuid::Id128).left(8);
        const QString base = "127.0.0.1:22250/" + name + ":nightly";
        const QString image = "rockyard/" + name + ":dev";
        const auto publish = [&](const QString& day) {
            lab::onHost(
                "mi210",
                QString("printf 'FROM debian:12-slim\\nENV DAY=%2\\n' | docker build -q -t %1 - && docker push %1")
                    .arg(base, day));
        };
        publish("monday");
        lab::onHost("mi300x", QString("docker pull %1 && docker tag lab/python:12 %2").arg(base, image));
        publish("tuesday");

        WindowDriver user;
        buildFile(user, desktop.write("r.yaml", QString("format: 1\nname: %1\nbase: %2").arg(name, base)));
        user.awaitText("confirmation", {"Take the name from another image on mi300x?"});
        user.click("confirm");
        user.awaitText("confirmation", {base + " has moved"});
        user.click("otherWay");
        user.awaitText("buildOutcome", {"Built " + image});
        QVERIFY(lab::onHost("mi300x", QString("docker image inspect %1 && docker rmi %1").arg(image))
                    .contains("DAY=monday"));

        user.goTo("Hosts");
        user.goTo("Builds");
        user.click("rebuildExactly");
        user.find("launch");
        QVERIFY(lab::onHost("mi300x", "docker image inspect " + image).contains("DAY=monday"));
    }

private:
    static void buildFile(WindowDriver& user, const QString& path)
    {
        user.goTo("Hosts");
        user.clickRow("hostTable", "mi300x");
        user.click("chooseRecipe");
        user.showTab("recipeViews", 1);
        user.find<QPlainTextEdit>("recipeText")->selectAll();
        QApplication::clipboard()->setText(readTextFile(path));
        QTest::keyClick(user.find("recipeText"), Qt::Key_V, Qt::ControlModifier);
        user.click("build");
    }

    static QString onScreen(WindowDriver& user) { return user.find<LogView>("log")->shownRows().join('\n') + '\n'; }

    static QTreeWidgetItem* stepNamed(WindowDriver& user, const QString& title)
    {
        return user.find<QTreeWidget>("steps")->findItems(title, Qt::MatchRecursive).at(0);
    }

    static void clickStep(WindowDriver& user, const QString& title)
    {
        auto* steps = user.find<QTreeWidget>("steps");
        steps->scrollToItem(stepNamed(user, title));
        QTest::mouseClick(steps->viewport(), Qt::LeftButton, {},
                          steps->visualItemRect(stepNamed(user, title)).center());
    }

    static void readOnASmallScreen(WindowDriver& user)
    {
        const QSize usual = user.window().size();
        user.window().resize(1280, 680);
        user.runFromPalette("host shell on mi300x");
        user.awaitText("terminal", {"$"});
        QTRY_VERIFY(isWhollyOnScreen(user.find("buildOutcome")) && isWhollyOnScreen(user.find("failureShell")));
        QCOMPARE_GE(user.find<LogView>("log")->shownRows().size(), 10);
        user.click("wholeReport");
        user.awaitText("buildReport", {"debian:12-slim"});
        user.click("wholeReport");
        user.click("closeTab");
        user.window().resize(usual);
    }

    static void readTheLog(WindowDriver& user, const lab::Desktop& desktop)
    {
        const auto awaitOnScreen = [&](const QString& text) {
            user.await([&] { return onScreen(user).contains(text); }, text);
        };
        clickStep(user, "calm");
        QCOMPARE(user.textOf("log").count(QRegularExpression(R"(calm \d+\n)")), 20);
        QVERIFY(!user.textOf("log").contains("greedy 7"));
        user.click("saveLog");
        user.chooseFile(desktop.path("calm.log"));
        user.awaitText("buildNotice", {"Saved as"});
        QCOMPARE(readTextFile(desktop.path("calm.log")).trimmed(), user.textOf("log").trimmed());

        clickStep(user, "Whole log");
        awaitOnScreen("==> [failed] Build failed");
        user.click("nextWarning");
        awaitOnScreen("warning: odd");
        QVERIFY(!user.find<QPushButton>("followLog")->isChecked());
        user.click("nextError");
        awaitOnScreen(" Killed");
        user.type("logSearch", "MORE 5999");
        user.awaitText("logStatus", {"11 lines"});
        awaitOnScreen("more 5999\n");
        user.click("regularExpression");
        user.type("logSearch", "more (");
        user.awaitText("logStatus", {"Not valid"});
        user.type("logSearch", R"(more 4(\d)\1{3}$)");
        user.awaitText("logStatus", {"10 lines"});
        awaitOnScreen("more 40000\n");
        user.click("nextMatch");
        awaitOnScreen("more 41111\n");
        QTest::keyClick(user.find("log"), Qt::Key_Down, Qt::ShiftModifier);
        QTest::keyClick(user.find("log"), Qt::Key_C, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(QApplication::clipboard()->text().contains(
                                     QRegularExpression(R"(^#\S+ \S+ more 41111\n#\S+ \S+ more 41112$)")),
                                 60'000);
        user.click("followLog");
        awaitOnScreen("==> [failed] Build failed");
    }

    static void freeSpace(WindowDriver& user, const lab::Desktop& desktop, const QString& image)
    {
        buildFile(user,
                  desktop.write("huge.yaml", "format: 1\nname: huge\nbase: debian:12-slim\ncomponents: {huge: }"));
        user.click("freeSpace");
        auto* items = user.find<QTreeWidget>("reclaimable");
        QVERIFY(!user.visible("submit")->isEnabled());
        items->setCurrentItem(items->findItems(image, Qt::MatchExactly).at(0));
        QTest::keyClick(items, Qt::Key_Space);
        user.awaitText("diskTotal", {"What is ticked frees"});
        user.click("submit");
        user.await([&] { return items->isEnabled() && items->findItems(image, Qt::MatchExactly).isEmpty(); },
                   "the image to go");
        QCOMPARE(lab::onHost("mi300x", "docker images -q " + image), "");
        QVERIFY(!lab::onHost("mi300x", "docker images -q lab/python:12").isEmpty());
        QVERIFY(!user.visible("submit")->isEnabled());
        items->topLevelItem(0)->setCheckState(0, Qt::Checked);
        QVERIFY(user.visible("submit")->isEnabled());
        user.click("cancel");
    }
};

} // namespace rockyard

QTEST_MAIN(rockyard::BuildsPageTest)
#include "BuildsPageTest.moc"
