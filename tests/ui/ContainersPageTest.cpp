#include "core/inventory/Inventory.h"
#include "tests/ui/WindowDriver.h"
#include "ui/terminal/ShellTab.h"

#include <QCheckBox>
#include <QClipboard>
#include <QDesktopServices>
#include <QMimeData>

namespace rockyard {

class ContainersPageTest : public QObject {
    Q_OBJECT

public Q_SLOTS:
    void openInBrowser(const QUrl& url) { m_opened = url; }

private Q_SLOTS:
    void aLaunchIsChosenOnTheSheetAndComesBackAsAProfile()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi210");
        lab::onHost("mi210", "mkdir -p sheet/'data, sets' && echo weights >sheet/'data, sets'/file");
        WindowDriver user;
        selectHost(user, "mi210");
        user.click("launchOnHost");
        fillInTheSheet(user);
        user.awaitText("terminal", {"dev@sheet-box:~/sheet/work$"});
        user.awaitText("launchState", {"GPUs 0, 3: accessible"});
        say(user, "echo $(ls /dev/dri) $(cat /data/file); touch /data/x; python3 -m http.server -b 127.0.0.1 6006");
        user.awaitText("terminal", {"renderD128 renderD131 weights", "Read-only file system", "Serving HTTP"});
        QDesktopServices::setUrlHandler("http", this, "openInBrowser");
        user.click("port-6006");
        QDesktopServices::unsetUrlHandler("http");
        QVERIFY(lab::runProgram({"busybox", "wget", "-q", "-O", "-", m_opened.toString()})
                    .out.contains("Directory listing"));

        // This host has no tmux, so the shell is new. The server and its tunnel go on.
        cutConnection(user, "mi210");
        user.awaitText("shellBanner", {"this is a new shell", "With tmux on mi210"});
        QCOMPARE(lab::runProgram({"busybox", "wget", "-q", "-O", "-", m_opened.toString()}).status, 0);
        user.click("rootShellHere");
        user.awaitText("terminal", {"root@sheet-box"});

        user.await([&] { return user.find<QPushButton>("launchOnHost")->text() == "Launch tuning"; }, "the profile");
        user.click("launchOnHost");
        user.awaitText("terminal", {"dev@sheet-box:~/sheet/work$"});
        user.goTo("Containers");
        user.type("containerSearch", "sheet-box");
        user.awaitText("containerTable", {"sheet-box|Running|mi210|You|lab/python:12|0, 3|", "B|"});
        user.awaitText("containerFacts", {"/home/dev/sheet/data, sets → /data (read-only)", "6006"});
        user.await([&] { return !user.column("containerProcesses", 3).filter("sleep infinity").isEmpty(); },
                   "its processes");
        QCOMPARE(user.column("containerGpus"), (QStringList{"0", "3"}));
        openElsewhere(user, desktop);
        user.click("startOrStop");
        user.click("confirm");
        user.awaitText("containerTable", {"Stopped"});
        user.awaitText("shellBanner", {"its container was stopped"});
        user.click("removeContainer");
        user.click("removeHome");
        user.click("confirm");
        user.await([] { return !lab::onHost("mi210", "docker volume ls").contains("lab_python"); }, "the home to go");
    }

    static void aDroppedFolderFollowsIntoTheShellAndFilesComeBack()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi300x");
        ensureFolder(desktop.path("ops/build"));
        ensureFolder(desktop.path("back"));
        desktop.write("ops/.gitignore", "build/");
        desktop.write("ops/build/object", "old");
        desktop.write("ops/kernel.py", "first draft\n");
        WindowDriver user;
        selectHost(user, "mi300x");
        drop(&user.window(), desktop.path("ops"));
        user.awaitText("launchSheet", {"Your code"});
        user.await([&] { return user.find<QComboBox>("launchImage")->findText("debian:12-slim") >= 0; }, "the images");
        user.choose("launchImage", "debian:12-slim");
        user.click("submit");
        user.awaitText("terminal", {":~/rockyard/ops-"});
        const auto awaitState = [&user](const QString& state) {
            user.await([&] { return user.find<QPushButton>("syncState")->text() == state; }, state);
        };
        awaitState("Synced");
        desktop.write("ops/kernel.py", "second draft\n");
        say(user,
            "until grep second kernel.py; do sleep 0.1; done; echo theirs >kernel.py; echo 0.25 >loss; cat loss | rev");
        user.awaitText("terminal", {"second draft", "52.0"});
        desktop.write("ops/kernel.py", "third draft\n");
        awaitState("1 conflict");
        user.click("syncState");
        user.awaitText("skippedFiles", {"build/"});
        user.click("useHosts");
        user.click("confirm");
        user.awaitText("syncBanner", {"Synced"});
        QCOMPARE(readTextFile(desktop.path("ops/kernel.py")), "theirs\n");
        user.click("pauseSync");
        user.click("cancel");
        awaitState("Paused");

        user.click("filesHere");
        user.type("localPath", desktop.path("back") + '\n');
        user.clickRow("hostFiles", "loss");
        desktop.write("back/loss", "an earlier one");
        user.click("download");
        user.awaitText("confirmation", {"already has a different file named loss"});
        user.click("confirm");
        user.awaitText("transferState", {"Everything has arrived"});
        QCOMPARE(readTextFile(desktop.path("back/loss")), "0.25\n");
        drop(user.find<QTreeView>("hostFiles")->viewport(), desktop.write("weights", "1"));
        user.clickRow("hostFiles", "weights");
        user.click("cancel");
        lab::onHost("mi300x", "docker rm -f " + user.window().findChild<ShellTab*>()->target().container);
    }

    static void aShellInTmuxComesBackAfterALostConnectionWithAllItsHistory()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi300x");
        lab::Desktop::cli({"launch", "debian:12-slim", "--host", "mi300x", "--name", "kept-box", "--detach"});
        WindowDriver user;
        user.goTo("Containers");
        user.clickRow("containerTable", "kept-box");
        user.click("openShell");
        user.awaitText("terminal", {"dev@kept-box"});
        say(user, "mark=$((6*7)); seq -f line-%g. 3000");
        user.awaitText("terminal", {"line-3000."});
        cutConnection(user, "mi300x");
        user.await([&] { return !user.visible("shellBanner"); }, "the shell to be back");
        for (const Banner* banner : user.window().findChildren<Banner*>()) {
            QVERIFY2(!banner->isVisible() || !banner->text().contains("was lost"), qPrintable(banner->text()));
        }
        say(user, "echo still $mark; yes");
        user.awaitText("terminal", {"y\ny\ny\n"});
        QTest::keyClick(user.find("terminal"), Qt::Key_C, Qt::ControlModifier);
        say(user, "seq -f again-%g. 3000; echo still $mark");
        user.awaitText("terminal", {"again-3000.\nstill 42"});
        QTest::keyClick(user.find("terminal"), Qt::Key_PageUp, Qt::ShiftModifier);
        user.awaitText("terminal", {"again-1.\n", "again-1500.\n"});
        say(user, "echo last $mark; exit");
        user.awaitText("shellBanner", {"The shell has ended"});
        user.awaitText("terminal", {"last 42", "again-1500."});
        QVERIFY(!user.textOf("terminal").contains("detached"));

        user.click("reopenShell");
        user.await([] { return lab::onHost("mi300x", "docker top kept-box").contains("bash"); }, "a new shell");
        user.click("closeTab");
        user.await([] { return !lab::onHost("mi300x", "docker top kept-box").contains("bash"); }, "the shell to end");
        lab::onHost("mi300x", "docker rm -f kept-box");

        user.goTo("Hosts");
        selectHost(user, "mi300x");
        user.click("hostShell");
        user.awaitText("terminal", {"$"});
        say(user, "echo $(hostname) has no tmux$TMUX.");
        user.awaitText("terminal", {"mi300x has no tmux."});
        user.click("closeTab");
    }

    static void quittingEndsNothingThatTmuxKeepsAndNamesWhatElseWouldEnd()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi300x");
        lab::Desktop::addHost("mi210");
        {
            WindowDriver user;
            selectHost(user, "mi300x");
            user.click("hostShell");
            user.awaitText("terminal", {"$"});
            say(user, "mark=$((6*7)); echo set-$mark; sleep 4217");
            user.awaitText("terminal", {"set-42"});
            selectHost(user, "mi210");
            user.click("hostShell");
            user.awaitText("terminal", {"@mi210"});
            say(user, "sh -c 'echo up-$((6*7)); exec tail -f /dev/null'");
            user.awaitText("terminal", {"up-42"});
            QVERIFY(!user.window().close());
            user.awaitText("confirmation", {"mi210: tail"});
            QVERIFY(!user.textOf("confirmation").contains("mi300x"));
            user.click("confirm");
            user.await([&] { return !user.window().isVisible(); }, "the window to close");
        }
        const auto sleepers = [] { return lab::onHost("mi300x", "pgrep -f -x 'sleep 4217'; true"); };
        WindowDriver user;
        user.awaitText("terminal", {"set-42"});
        QCOMPARE(user.find<QTabWidget>("terminals")->count(), 1);
        QVERIFY(!sleepers().isEmpty());
        const QString server =
            lab::onHost("mi300x", "grep -a -o 'SHELL=rockyard-[0-9a-f]*' /proc/" + sleepers() + "/environ").mid(6);
        QVERIFY(QRegularExpression("^rockyard-.{12}$").match(server).hasMatch());
        user.click("closeTab");
        user.await([&] { return sleepers().isEmpty() && !lab::onHost("mi300x", "ls /tmp/tmux-2100").contains(server); },
                   "the server to go");
    }

    static void oneClickLeavesOthersTheirGpusAndNoValueIsSavedUnasked()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi210");
        lab::onHost("mi210", "docker tag debian:12-slim polite");
        {
            WindowDriver user;
            selectHost(user, "mi210");
            user.goTo("Containers");
            user.showTab("containerTabs", 1);
            user.clickRow("imageTable", "polite");
            user.click("launchImage");
            user.awaitText("launchState", {"GPUs 0, 2–3"});
            user.awaitText("launchNotice", {"the others are not free"});
            user.click("launchImage");
            user.await([&] { return user.find<QTabWidget>("terminals")->tabText(1) == "polite-dev on mi210 (2)"; },
                       "the same container");

            user.pick("launchImageOptions", "launchMenu", 0);
            user.awaitText("planFlags", {"polite"});
            for (const char* gpu : {"gpu-1", "gpu-0", "gpu-2", "gpu-3"}) {
                user.click(gpu);
            }
            user.showTab("launchTabs", 2);
            user.type("launchEnv", "TYPED=hush-typed");
            user.click("addSecret");
            user.type("secretVariable", "HF_TOKEN");
            user.type("secretName", "polite");
            user.type("secretValue", "hush-kept\n");
            user.awaitText("planFlags", {"--env HF_TOKEN"});
            user.click("submit");
            user.awaitText("terminal", {"dev@polite-dev-2"});
            say(user, "echo $TYPED $HF_TOKEN.");
            user.awaitText("terminal", {"hush-typed hush-kept."});
            QCOMPARE(lab::runProgram({"grep", "-r", "-l", "hush-", desktop.path({})}).out, "");

            lab::onHost("mi210", "docker rm -f polite-dev-2");
            user.click("launchImage");
            user.awaitText("shellBanner", {"GPU 1 on mi210 is not free"});
            user.click("shareGpus");
            user.awaitText("launchState", {"GPU 1"});
        }
        WindowDriver user;
        selectHost(user, "mi210");
        user.await([&] { return user.find<QPushButton>("launchOnHost")->text() == "Launch polite"; }, "the profile");
        user.click("launchOnHost");
        user.awaitText("planNotes", {"The value of TYPED was not saved"});
        QCOMPARE(user.textOf("launchEnv"), "TYPED=");
        lab::onHost("mi210", "docker rm -f polite-dev polite-dev-2; docker rmi polite");
    }

    static void containersOfBothEnginesShowTheirProcessesAndAreStoppedAndRemovedTogether()
    {
        const lab::Desktop desktop;
        const QString name = "pair" + randomToken().left(6);
        for (const QString host : {"mi300x", "radeon"}) {
            lab::Desktop::addHost(host);
            lab::Desktop::cli(
                {"launch", "debian:12-slim", "--host", host, "--name", name + host, "--gpus", "none", "--detach"});
        }
        WindowDriver user;
        user.goTo("Containers");
        user.type("containerSearch", name);
        user.clickRow("containerTable", name + "radeon");
        user.await([&] { return !user.column("containerProcesses", 3).filter("sleep").isEmpty(); },
                   "Podman's processes");
        auto* table = user.find<QTreeView>("containerTable");
        const QRect buttons =
            table->visualRect(table->currentIndex().siblingAtColumn(table->model()->columnCount() - 1));
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {}, {buttons.left() + 65, buttons.center().y()});
        user.awaitText("confirmation", {"Stop " + name + "radeon on radeon?"});
        user.click("cancel");

        user.clickRow("containerTable", name + "mi300x", Qt::ControlModifier);
        user.click("startOrStop");
        user.awaitText("confirmation", {"Stop 2 containers on ", name + "mi300x on mi300x"});
        user.click("confirm");
        user.await([&] { return user.column("containerTable", 1).count("Stopped") == 2; }, "both to stop");
        user.click("removeContainer");
        user.click("confirm");
        user.awaitText("containerTitle", {"No container matches"});
        QVERIFY(!lab::onHost("radeon", "podman ps -a").contains(name));
    }

    static void anOutdatedContainerSaysSoAndIsUpdatedWithItsHome()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi300x");
        const QString name = "day" + randomToken().left(6);
        const auto makeImage = [&name](const QString& day) {
            lab::onHost("mi300x",
                        QString("printf 'FROM debian:12-slim\\nENV DAY=%1\\nRUN true' | docker build -q --network "
                                "none -t %2 -")
                            .arg(day + name, name));
        };
        makeImage("monday");
        lab::Desktop::cli({"launch", name, "--host", "mi300x", "--name", name, "--gpus", "none", "--detach"});
        lab::Desktop::cli({"shell", name, "--host", "mi300x", "--", "sh", "-c", "echo notes >~/kept"});
        makeImage("tuesday");
        WindowDriver user;
        user.goTo("Containers");
        user.type("containerSearch", name);
        user.awaitText("containerTable", {name + " (outdated)"});
        user.click("updateContainer");
        user.click("confirm");
        user.awaitText("terminal", {"dev@" + name});
        say(user, "echo $DAY $(cat ~/kept)");
        user.awaitText("terminal", {"tuesday" + name + " notes"});
        user.awaitText("containerTable", {'|' + name + '|'});
        lab::onHost("mi300x", "docker rm --force " + name);

        user.goTo("Hosts");
        selectHost(user, "mi300x");
        user.pick("moreHostActions", "hostMenu", "Free disk space…");
        auto* items = user.find<QTreeWidget>("reclaimable");
        const auto homes = [&] { return items->findItems("Home in " + name, Qt::MatchExactly); };
        user.await([&] { return !homes().isEmpty(); }, "the home's row");
        items->setCurrentItem(homes().front());
        QTest::keyClick(items, Qt::Key_Space);
        user.click("submit");
        user.click("confirm");
        user.awaitText("diskSummary", {"Freed", "is free in"});
        QVERIFY(homes().isEmpty());
        QVERIFY(!lab::onHost("mi300x", "docker volume ls").contains(name));
        user.click("cancel");
    }

    static void anImageIsPulledInspectedAndMadeTheBaseOfARecipe()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi210");
        const QString image = "127.0.0.1:22250/shelf:1";
        lab::onHost("mi210",
                    QString("printf 'FROM debian:12-slim\\nENV UCX_VERSION=1.18\\n' | docker build -q -t %1 - && "
                            "docker push %1 && docker rmi %1 && docker run --name chatty debian:12-slim echo '<b>said'")
                        .arg(image));
        WindowDriver user;
        selectHost(user, "mi210");
        user.goTo("Containers");
        user.clickRow("containerTable", "chatty");
        user.awaitText("containerTable", {"chatty|Stopped|mi210|Other"});
        user.pick("moreContainerActions", "containerMenu", "Show its log");
        user.awaitText("terminal", {"<b>said"});
        user.click("closeTab");
        user.click("removeContainer");
        user.awaitText("confirmation", {"someone else's"});
        user.click("confirm");

        user.click("pullImage");
        user.choose("pullHost", "mi210");
        user.type("pullName", "docker pull " + image + '\n');
        user.awaitText("imageTable", {image + "|mi210"});
        user.await([&] { return user.column("imageLayers", 2).contains("ENV UCX_VERSION=1.18"); }, "its layers");
        user.showTab("imageTabs", 2);
        user.awaitText("imagePins", {"UCX_VERSION|1.18"});
        user.click("recipeFromImage");
        user.awaitText("dockerfile", {"FROM " + image});

        lab::onHost("mi210", "docker rmi " + image);
        user.goTo("Hosts");
        user.click("launchOnHost");
        user.find("pickFree");
        auto* name = user.find<QComboBox>("launchImage")->lineEdit();
        name->selectAll();
        WindowDriver::enter(name, image);
        user.awaitText("planNotes", {"does not have " + image});
        user.showTab("launchTabs", 2);
        user.type("containerName", "pulled-box");
        user.showTab("launchTabs", 3);
        user.type("launchCommand", "echo UCX is $UCX_VERSION");
        user.click("submit");
        user.awaitText("terminal", {"UCX is 1.18", "ended with status 0"});
        lab::onHost("mi210", "docker rm --force pulled-box");
    }

private:
    static void say(WindowDriver& user, const QString& line)
    {
        WindowDriver::enter(user.find("terminal"), line + '\n');
    }

    static void drop(QWidget* widget, const QString& path)
    {
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent entering({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent dropping({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(widget, &entering);
        QApplication::sendEvent(widget, &dropping);
    }

    static void selectHost(WindowDriver& user, const QString& name)
    {
        user.clickRow("hostTable", name);
        user.awaitText("hostTable", {name + "|Ready"});
    }

    static void cutConnection(WindowDriver& user, const QString& host)
    {
        const Channel killer = connectTo(user.services(), host, {})->open({"kill $PPID"});
        user.awaitText("shellBanner", {"The connection to " + host + " was lost"});
    }

    static void fillInTheSheet(WindowDriver& user)
    {
        user.find("pickFree");
        user.choose("launchImage", "lab/python:12");
        user.awaitText("planFlags", {"--device /dev/dri/renderD130", "--group-add 993",
                                     "This group owns the GPU devices", "lab/python:12"});
        user.type("freeCount", "4");
        user.awaitText("planNotes", {"3 free GPUs, not 4"});
        user.type("freeCount", "3");
        user.awaitText("gpuChoice", {"GPUs 0, 2–3"});
        user.click("gpu-2");

        user.showTab("launchTabs", 1);
        user.type("workspace", "~/sheet/work");
        user.click("addMount");
        user.awaitText("folderState", {"You may write here"});
        user.type("folderPath", "~/sheet\n");
        auto* folders = user.find<QListWidget>("folders");
        user.await([&] { return !folders->findItems("data, sets", Qt::MatchExactly).isEmpty(); }, "the folder");
        QTest::mouseClick(folders->viewport(), Qt::LeftButton, {}, {20, 8});
        QTest::mouseClick(folders->window()->findChild<QWidget*>("submit"), Qt::LeftButton);
        const QString source = user.find<QLineEdit>("mountSource")->text();
        user.type("mountTarget", "/data");
        user.click("mountReadOnly");
        user.type("mountSource", source + "s");
        user.click("submit");
        user.awaitText("formProblem", {"There is no /home/dev/sheet/data, setss on mi210"});
        user.type("mountSource", source);

        user.showTab("launchTabs", 2);
        user.click("usualPort-6006");
        user.type("containerName", "sheet-box");
        user.click("copyCommand");
        QVERIFY(QApplication::clipboard()->text().contains("docker run --detach --name sheet-box"));
        user.type("profileName", "tuning");
        user.click("submit");
    }

    // The terminal is a real xterm. VS Code is a stand-in that writes down its arguments.
    static void openElsewhere(WindowDriver& user, const lab::Desktop& desktop)
    {
        const QString code = desktop.write("code", "#!/bin/sh\necho \"$@\" >\"$0.tmp\" && mv \"$0.tmp\" \"$0.said\"\n");
        QFile::setPermissions(code, QFile::ReadOwner | QFile::ExeOwner);
        qputenv("PATH", desktop.path({}).toUtf8() + ":/opt/build/bin:" + qgetenv("PATH"));
        user.pick("openElsewhere", "elsewhereMenu", "Open in VS Code");
        user.await([&] { return QFile::exists(code + ".said"); }, "VS Code");
        QVERIFY(readTextFile(code + ".said")
                    .contains(QRegularExpression("^--folder-uri vscode-remote:.*/home/dev/sheet/work")));
        const auto shells = [] { return lab::onHost("mi210", "docker top sheet-box").count("bash"); };
        const qsizetype before = shells();
        user.pick("openElsewhere", "elsewhereMenu", "Open in my terminal");
        user.await([&] { return shells() > before; }, "a shell in xterm");
    }

    QUrl m_opened;
};

} // namespace rockyard

QTEST_MAIN(rockyard::ContainersPageTest)
#include "ContainersPageTest.moc"
