#include "core/inventory/Inventory.h"
#include "tests/support/Sshd.h"
#include "tests/ui/WindowDriver.h"

#include <QCheckBox>
#include <QUuid>

#include <csignal>

namespace rockyard {

/// What belongs to no one page: settings, the palette, small screens, and quitting.
class AppTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void settingsHoldAtOnceAndAfterARestart()
    {
        const lab::Desktop desktop;
        const auto isDark = [] { return QApplication::palette().window().color().lightness() < 128; };
        {
            WindowDriver user;
            user.click("hostShell");
            user.runFromPalette("settings");
            user.choose("settingTheme", "Dark");
            user.choose("settingTextSize", "125%");
            user.click("settingLiveUse");
            QVERIFY(isDark());
            QCOMPARE(user.find<TerminalView>("terminal")->zoom(), 2);
            QVERIFY(!user.find<QCheckBox>("liveUse")->isChecked());
            user.awaitText("settingRegistry", {"None"});
            user.click("changeRegistry");
            user.find("submit");
            user.type("registryAddress", "registry.example.org/team\n");
            user.awaitText("settingRegistry", {"registry.example.org/team"});
        }
        applyTheme(Theme::Light);
        WindowDriver user;
        QVERIFY(isDark());
        QVERIFY(!user.find<QCheckBox>("liveUse")->isChecked());
        user.click("hostShell");
        QCOMPARE(user.find<TerminalView>("terminal")->zoom(), 2);
    }

    static void everyPageFitsASmallScreenAndTabFollowsTheEye()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi210");
        WindowDriver user;
        user.window().resize(1280, 660);
        user.clickRow("hostTable", "mi210");
        user.click("hostShell");
        user.goTo("Recipes");
        user.awaitText("dockerfile", {"FROM"});
        QVERIFY(std::ranges::count_if(user.window().findChildren<QCheckBox*>(QRegularExpression("^tick-")),
                                      isWhollyOnScreen) >= 2);
        for (const char* page : {"Recipes", "Builds", "Containers", "Runs", "Hosts"}) {
            user.goTo(page);
            QTRY_COMPARE(layoutFaults(&user.window()).join('\n'), "");
        }
        QCOMPARE_GE(rowsOnScreen(user.find<QTreeView>("hostTable")), 5);
        user.find("hostSearch")->setFocus();
        QStringList visited;
        for (const Qt::Key key : {Qt::Key_Tab, Qt::Key_Backtab, Qt::Key_Backtab}) {
            QTest::keyClick(user.window().focusWidget(), key);
            visited << user.window().focusWidget()->objectName();
        }
        QCOMPARE(visited, (QStringList{"liveUse", "hostSearch", "navigation"}));
        user.find("launchOnHostOptions")->setFocus();
        for (int presses = 0; !user.find("terminals")->isAncestorOf(user.window().focusWidget()); ++presses) {
            QVERIFY(presses < 7); // The host's findings have buttons.
            QTest::keyClick(user.window().focusWidget(), Qt::Key_Tab);
        }
        for (const char* button : {"addHost", "showKeys", "launchOnHostRun"}) {
            user.click(button);
            QTRY_COMPARE(layoutFaults(QApplication::activeModalWidget()).join('\n'), "");
            QTest::keyClick(QApplication::activeModalWidget(), Qt::Key_Escape);
        }
    }

    static void aRefusedValueGetsTheKeyboard()
    {
        const lab::Desktop desktop;
        WindowDriver user;
        user.click("addHost");
        user.type("hostAddress", "127.0.0.1:1");
        user.click("moreHostOptions");
        user.type("hostName", "two words\n");
        user.awaitText("formProblem", {"not a valid host name"});
        const auto* name = user.find<QLineEdit>("hostName");
        QCOMPARE(name->window()->focusWidget(), name);
        QCOMPARE(name->selectedText(), "two words");
    }

    static void aTabClosesWhileItsProgramIsToldOfTheFocus()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi210");
        WindowDriver user;
        user.clickRow("hostTable", "mi210");
        user.click("hostShell");
        user.awaitText("terminal", {"dev@"});
        const QPointer<QWidget> terminal = user.find("terminal");
        WindowDriver::enter(terminal, "printf '\\033[?1004h%s\\n' $((6 * 7))x\n");
        user.awaitText("terminal", {"42x"});
        user.window().activateWindow();
        QTRY_VERIFY(terminal->hasFocus());
        QTest::keyClick(terminal, Qt::Key_W, Qt::ControlModifier | Qt::ShiftModifier);
        QTRY_VERIFY(!terminal);
    }

    static void afterARestartLaunchReturnsToTheContainerOfTheLastSettings()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi210");
        const QString name = "again-" + QUuid::createUuid().toString(QUuid::Id128).left(8);
        const auto removal = qScopeGuard([&name] { lab::onHost("mi210", "docker rm -f " + name); });
        {
            WindowDriver user;
            user.clickRow("hostTable", "mi210");
            user.find("launchOnHost");
            user.runFromPalette("launch mi210");
            user.find("pickFree");
            user.choose("launchImage", "debian:12-slim");
            user.awaitText("gpuChoice", {"GPUs 0, 2–3"});
            user.click("allGpus");
            user.awaitText("planNotes", {"outsider is using GPU 1"});
            user.showTab("launchTabs", 2);
            user.type("containerName", name);
            user.click("submit");
            user.awaitText("launchNotice", {"outsider is using GPU 1"});
            user.awaitText("terminal", {"dev@again"});
            user.window().close();
            user.await([&] { return !user.window().isVisible(); }, "the window to close");
        }
        WindowDriver user;
        user.await([&] { return user.find<QPushButton>("launchOnHost")->text() == "Launch debian"; }, "the profile");
        user.click("launchOnHost");
        user.awaitText("terminal", {"dev@" + name});
        user.goTo("Recipes");
        QCOMPARE(user.find<QComboBox>("buildHost")->currentText(), "mi210");
    }

    static void aBuildThatIsBeingPreparedOutlastsOneOnAnotherHost()
    {
        const lab::Desktop desktop;
        const lab::Sshd server(desktop, gateOn(desktop));
        desktop.configureSsh(server.block("slow"));
        lab::Desktop::addHost("slow");
        lab::Desktop::addHost("mi210");
        ensureFolder(desktop.path("recipes"));
        desktop.write("recipes/twice.yaml", "format: 1\nname: twice\nbase: debian:12-slim\nrun: ['true']");
        WindowDriver user;
        for (const QString name : {"mi210", "slow"}) {
            user.clickRow("hostTable", name);
            user.awaitText("hostTable", {name + "|Ready"});
        }
        user.click("chooseRecipe");
        user.clickRow("recipeList", "twice");
        desktop.write("hold", {});
        user.click("build");
        user.awaitText("recipeNotice", {"Preparing twice on slow"});
        user.goTo("Hosts");
        user.clickRow("hostTable", "mi210");
        user.click("chooseRecipe");
        user.click("build");
        user.awaitText("buildTable", {"twice|mi210"});
        QFile::remove(desktop.path("hold"));
        user.awaitText("buildTable", {"twice|slow"});
    }

    static void quittingSavesEveryEditOrStaysAtTheOneThatCannotBeSaved()
    {
        const lab::Desktop desktop;
        ensureFolder(desktop.path("recipes"));
        for (const QString name : {"first", "second"}) {
            desktop.write("recipes/" + name + ".yaml", "format: 1\nname: " + name + "\nbase: old");
        }
        WindowDriver user;
        user.click("chooseRecipe");
        user.showTab("recipeViews", 1);
        user.clickRow("recipeList", "second");
        user.type("recipeText", "{format: 1, name: second, base: two, typo: 1}");
        user.clickRow("recipeList", "first");
        user.type("recipeText", "{format: 1, name: first, base: one}");
        QVERIFY(!user.window().close());
        user.awaitText("confirmation", {"Save first, second before quitting?"});
        user.click("saveFirst");
        user.awaitText("recipeNotice", {"typo"});
        QVERIFY(user.window().isVisible());
        QVERIFY(readTextFile(desktop.path("recipes/first.yaml")).contains("base: one"));
        QVERIFY(readTextFile(desktop.path("recipes/second.yaml")).contains("base: old"));

        user.type("recipeText", "{format: 1, name: second, base: two}");
        QVERIFY(!user.window().close());
        user.click("saveFirst");
        user.await([&] { return !user.window().isVisible(); }, "the window to close");
        QVERIFY(readTextFile(desktop.path("recipes/second.yaml")).contains("base: two"));
    }

    static void quittingWaitsForNoOperation_data() // NOLINT(readability-identifier-naming)
    {
        QTest::addColumn<QString>("setting");
        QTest::addColumn<bool>("linkFreezes");
        QTest::newRow("libssh") << "" << false;
        QTest::newRow("libssh, frozen") << "" << true;
        QTest::newRow("OpenSSH, frozen") << "AddressFamily inet" << true;
    }

    static void quittingWaitsForNoOperation()
    {
        QFETCH(const QString, setting);
        QFETCH(const bool, linkFreezes);
        const lab::Desktop desktop;
        const lab::Sshd server(desktop, gateOn(desktop));
        desktop.configureSsh(setting + '\n' + server.block("slow"));
        lab::Desktop::addHost("slow");
        lab::Desktop::addHost("mi210");
        auto user = std::make_unique<WindowDriver>();
        startEveryKindOfOperation(*user, desktop);
        user->await([&] { return QDir(desktop.path({})).entryList({"gate.held-*"}).size() >= 8; }, "the commands");
        QVERIFY(!user->window().close());
        user->awaitText("confirmation", {"still being prepared", "pulled and pushed", "Edits that", "keep running"});

        const std::vector<pid_t> frozen = linkFreezes ? server.signalAll(SIGSTOP) : std::vector<pid_t>();
        // No measure of speed: an operation that ignored the quit would wait for a minute or for ever.
        const QDeadlineTimer hang(std::chrono::seconds(30));
        user.reset();
        const bool hung = hang.hasExpired();
        std::ranges::for_each(frozen, [](pid_t process) { kill(process, SIGKILL); });
        QFile::remove(desktop.path("hold"));
        QVERIFY(!hung);
    }

private:
    /// Settings for an sshd that starts no command while the file `hold` is there.
    static QString gateOn(const lab::Desktop& desktop)
    {
        const QString gate =
            desktop.write("gate", R"sh(while [ -e "$(dirname "$0")/hold" ]; do echo >>"$0.held-$$"; sleep 1; done
            exec sh -c "$SSH_ORIGINAL_COMMAND")sh");
        return QString("MaxSessions 50\nForceCommand sh '%1'").arg(gate);
    }

    static void startEveryKindOfOperation(WindowDriver& user, const lab::Desktop& desktop)
    {
        for (const QString name : {"mi210", "slow"}) {
            user.clickRow("hostTable", name);
            user.awaitText("hostTable", {name + "|Ready"});
        }
        user.goTo("Containers");
        user.showTab("containerTabs", 1);
        user.type("containerSearch", "mi210 lab/python");
        user.clickRow("imageTable", "lab/python:12");
        desktop.write("hold", {});

        user.click("copyImage");
        user.type("copySearch", "slow");
        user.click("tickAll");
        user.click("submit");
        user.click("pullImage");
        user.choose("pullHost", "slow");
        user.type("pullName", "127.0.0.1:1/nothing\n");
        user.goTo("Hosts");
        user.click("hostShell");
        user.click("buildStarter");
        user.goTo("Hosts");
        user.click("chooseRecipe");
        user.click("tick-ucx");
        user.find<QComboBox>("version-ucx")->showPopup();
        user.find<QComboBox>("version-ucx")->hidePopup();
        user.goTo("Hosts");
        user.click("refreshHosts");
        user.click("launchOnHost");
    }
};

} // namespace rockyard

QTEST_MAIN(rockyard::AppTest)
#include "AppTest.moc"
