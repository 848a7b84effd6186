#include "tests/support/Sshd.h"
#include "tests/ui/WindowDriver.h"

#include <QClipboard>
#include <QHeaderView>
#include <QSplitter>

namespace rockyard {

class HostsPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void problemsSayTheCauseAndTheNextStep()
    {
        const lab::Desktop desktop;
        WindowDriver user;
        user.click("addHost");
        const int place = user.find("submit")->y();
        QVERIFY(!user.visible("hostUser"));
        user.type("hostAddress", "127.0.0.1:ssh\n");
        user.awaitText("formProblem", {"'ssh' is not a port"});
        QTRY_COMPARE(user.find("submit")->y(), place);
        user.type("hostAddress", "127.0.0.1:1\n");
        user.awaitText("hostState", {"nothing listens", "Check the port"});

        user.click("editHost");
        user.type("hostAddress", "sudoer@mi210");
        user.type("hostKey", lab::file("refused-key") + '\n');
        user.awaitText("hostState", {"refused the key", "authorized_keys", "reservation"});

        user.click("editHost");
        user.type("hostKey", "\n");
        user.awaitText("hostHealth", {"may not use Docker", "not in the group render"});
        QVERIFY(!user.visible("buildStarter") && !user.visible("chooseRecipe")->isEnabled());
        user.click("copyFix-device-group");
        QCOMPARE(QApplication::clipboard()->text(), "sudo usermod -aG render sudoer");

        user.click("editHost");
        user.click("hostSudo");
        user.type("hostNote", "<b>Ask Ana</b>");
        user.type("hostReservedUntil", QDateTime::currentDateTime().addSecs(-60).toString("yyyy-MM-dd HH:mm\n"));
        user.awaitText("hostNoteShown", {"<b>Ask Ana</b>"});
        user.click("buildStarter");
        user.find("confirm");
        user.click("cancel");
        user.await([&] { return !user.visible("confirmation"); }, "the question to go");
        QVERIFY(!user.visible("hostsNotice"));
        QVERIFY(!lab::Desktop::cli({"job", "list"}).out.contains("127.0.0.1"));
    }

    static void thePaletteFindsRecipesHostsAndActionsAndTheLayoutIsRemembered()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi210");
        QList<int> sizes;
        {
            WindowDriver user;
            const auto goTo = [&user](const QString& letters, const QString& found) {
                user.window().findChild<QAction*>("openPalette")->trigger();
                user.type("paletteQuery", letters);
                user.awaitText("paletteEntries", {found});
                WindowDriver::enter(user.find("paletteQuery"), "\n");
            };
            goTo("kernel-d", "kernel-dev|Recipe");
            user.await([&] { return user.find<QTreeWidget>("recipeList")->currentItem()->text(0) == "kernel-dev"; },
                       "the recipe");
            goTo("MI210", "mi210|Host");
            user.awaitText("hostTable", {"mi210|Ready"});
            QWidget* handle = user.find<QSplitter>("hostDivider")->handle(1);
            const QList<int> before = user.find<QSplitter>("hostDivider")->sizes();
            QTest::mousePress(handle, Qt::LeftButton, {}, {5, 1});
            QTest::mouseMove(handle, {5, 80});
            QTest::mouseRelease(handle, Qt::LeftButton);
            sizes = user.find<QSplitter>("hostDivider")->sizes();
            QVERIFY(sizes != before);
            goTo("disk mi210", "Free disk space on mi210…");
            user.find("reclaimable");
            user.click("cancel");
            goTo("reconn", "Reconnect|This page");
            goTo("host add", "Add host…|File|Ctrl+N");
            user.find("hostAddress");
        }
        WindowDriver user;
        QTRY_COMPARE(user.find<QSplitter>("hostDivider")->sizes(), sizes);
    }

    static void theSshConfigIsOfferedAndHostsAreSortedTaggedRemovedAndExported()
    {
        const lab::Desktop desktop;
        desktop.configureSsh("Host github.com\n User git\nHost *");
        WindowDriver user;
        user.awaitText("importOffer", {"names 19 hosts"});
        user.click("importSshConfig");
        for (const char* unwanted : {"desktop", "guarded", "nvidia", "wsl", "login", "node1", "docker28", "podman5",
                                     "cramped", "classic28", "slurm26", "east", "west", "node2"}) {
            user.clickRow("importRows", unwanted);
        }
        user.click("submit");
        awaitHosts(user, "local bare mi210 mi300x radeon");
        QVERIFY(!user.visible("importOffer"));

        user.type("hostSearch", "hosts with 2 free gfx942");
        awaitHosts(user, "mi300x");
        user.type("hostSearch", "127.0.0.1:22203");
        awaitHosts(user, "radeon");
        user.type("hostSearch", "2 free");
        awaitHosts(user, "mi210 mi300x radeon");
        user.type("hostSearch", {});
        const QHeaderView* header = user.find<QTreeView>("hostTable")->header();
        for (int clicks = 0; clicks < 2; ++clicks) {
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionViewportPosition(3) + 20, 8},
                              500);
        }
        awaitHosts(user, "mi210 mi300x radeon local bare");

        user.clickRow("hostTable", "mi210");
        user.clickRow("hostTable", "radeon", Qt::ControlModifier);
        user.click("editHost");
        const QWidget* tags = user.find("sharedTags");
        QCOMPARE(tags->window()->focusWidget(), tags);
        user.type("sharedTags", "=rack\n");
        QTRY_COMPARE_WITH_TIMEOUT(user.column("hostTable", 6), (QStringList{"=rack", "", "=rack", "", ""}), 60'000);
        user.pick("moreHostActions", "hostMenu", "Remove from the list");
        awaitHosts(user, "mi300x local bare");
        QTRY_VERIFY(isWhollyOnScreen(user.find("undoRemoval")));
        user.click("undoRemoval");
        awaitHosts(user, "mi210 mi300x radeon local bare");

        user.pick("importHosts", "importMenu", 3);
        const QPoint before = user.find("editHost")->mapToGlobal(QPoint());
        user.chooseFile(desktop.path("all.csv"));
        user.awaitText("hostsNotice", {"Saved as"});
        QCOMPARE(user.find("editHost")->mapToGlobal(QPoint()), before);
        const QString exported = readTextFile(desktop.path("all.csv"));
        QVERIFY(exported.contains("radeon,radeon,,,,,,,'=rack,"));
        user.pick("importHosts", "importMenu", 1);
        user.chooseFile(desktop.write("more.csv", exported + "odd,odd,ssh\n"));
        user.awaitText("badRows", {"Line 6: 'ssh' is not a port"});
        QCOMPARE(user.column("importRows", 2).count("Already here"), 4);
        QVERIFY(!user.visible("submit")->isEnabled());
        user.click("cancel");

        lab::Desktop::cli({"host", "remove", "bare"});
        awaitHosts(user, "mi210 mi300x radeon local");
    }

    static void aGpuThatRefusesItsSensorsShowsAsFaultyAndASleepingOneAsFree()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("podman5");
        const auto inDevice = [](const QString& script) {
            lab::onHost("podman5", "cd /sys/class/drm/renderD128/device && " + script);
        };
        const auto mend = qScopeGuard([&] { inDevice("rm -r power gpu_busy_percent && echo 0 >gpu_busy_percent"); });
        inDevice("rm gpu_busy_percent && mkdir gpu_busy_percent power");
        WindowDriver user;
        user.clickRow("hostTable", "podman5");
        user.awaitText("gpuCard", {"Faulty: reading its load fails"});
        user.awaitText("hostTable", {"0 of 1 free, 1 faulty"});
        inDevice("echo suspended >power/runtime_status");
        user.awaitText("gpuCard", {"Asleep", "Free"});
        user.awaitText("hostTable", {"1 of 1 free"});
    }

    static void liveUseFollowsTheHostUntilItIsSwitchedOff()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi300x");
        const auto setBusy = [](int percent) {
            lab::onHost("mi300x", QString("echo %1 >/sys/class/drm/renderD128/device/gpu_busy_percent").arg(percent));
        };
        WindowDriver user;
        user.clickRow("hostTable", "mi300x");
        user.awaitText("gpuCard", {"|0% busy", "Free"});
        setBusy(55);
        user.awaitText("gpuCard", {"55% busy", "In use"});
        user.awaitText("hostTable", {"1 of 2 free"});
        user.click("liveUse");
        QTest::qWait(1000);
        setBusy(0);
        QTest::qWait(4500);
        QVERIFY(user.textOf("gpuCard").contains("55% busy"));
        user.click("refreshHosts");
        user.awaitText("gpuCard", {"|0% busy"});
    }

    static void aHostThatVanishesComesBackByItself()
    {
        const lab::Desktop desktop;
        const QString gate = desktop.write("gate", {});
        desktop.configureSsh(QString("Host bare\n ProxyCommand sh -c 'test -e \"$0\" && echo $$ >\"$0\" && exec "
                                     "busybox nc %h %p' '%1'\nHost *")
                                 .arg(gate));
        lab::Desktop::addHost("bare");
        WindowDriver user;
        user.clickRow("hostTable", "bare");
        user.awaitText("hostTable", {"bare|No engine"});
        const QString proxy = readTextFile(gate).trimmed();
        QFile::remove(gate);
        lab::runProgram({"kill", proxy});
        user.awaitText("hostState", {"through its ProxyCommand", "keeps trying"});
        desktop.write("gate", {});
        user.awaitText("hostTable", {"bare|No engine"});
    }

    static void aPasswordLoginLeadsToAnInstalledKey()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("guarded");
        {
            WindowDriver user;
            user.clickRow("hostTable", "guarded");
            user.awaitText("hostTable", {"Needs password"});
            user.type("loginAnswer", "wrong\n");
            user.awaitText("hostState", {"password was refused"});
            user.type("loginAnswer", QString(lab::password) + '\n');
            user.click("offerKey");
            user.click("newKey");
            user.type("keyPassphrase", "my words");
            user.type("keyPassphraseAgain", "my words\n");
            user.await(
                [&] {
                    return !user.visible("keyName") &&
                           user.find<QComboBox>("keyToInstall")->currentText().startsWith("id_ed25519");
                },
                "the new key");
            user.click("submit");
            user.awaitText("hostsNotice", {"guarded now accepts the key id_ed25519"});
        }
        // After a restart only the key, and its passphrase from the keychain, can let it in.
        WindowDriver user;
        user.clickRow("hostTable", "guarded");
        user.awaitText("hostTable", {"guarded|No engine"});
        user.click("showKeys");
        user.awaitText("keyTable",
                       {"id_ed25519|Ed25519|" + lab::fingerprintOf(desktop.path("id_ed25519")), "|guarded"});
        user.click("copyKey");
        QCOMPARE(QApplication::clipboard()->text(), readTextFile(desktop.path("id_ed25519.pub")).trimmed());
        user.click("importKey");
        user.chooseFile(desktop.write("old.ppk", "PuTTY-User-Key-File-2: ssh-rsa"));
        user.awaitText("keyNotice", {"PuTTY key", "puttygen"});
        uninstall(desktop.path("id_ed25519"));
    }

    static void theKeysDialogAsksForThePasswordItself()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("guarded");
        const QString key = lab::makeKey(desktop, "mine");
        WindowDriver user;
        user.click("showKeys");
        user.click("installKey");
        user.click("submit");
        user.type("loginAnswer", QString(lab::password) + '\n');
        user.awaitText("keyNotice", {"guarded now accepts the key mine"});
        uninstall(key);
    }

    static void aSecondFactorIsAskedOnlyAfterAClick()
    {
        const lab::Desktop desktop;
        lab::Desktop::cli({"host", "add", "site", "visitor@guarded"});
        WindowDriver user;
        user.clickRow("hostTable", "site");
        user.click("logIn");
        user.awaitText("hostState", {"password of visitor@"});
        user.click("keepSecret");
        user.type("loginAnswer", QString(lab::password) + '\n');
        user.awaitText("hostState", {"One-time password"});
        QVERIFY(!user.visible("keepSecret"));
        user.type("loginAnswer", lab::nextCode("visitor") + '\n');
        user.awaitText("hostTable", {"site|No engine"});
        user.awaitText("hostNotice", {"not kept"});
    }

private:
    static void uninstall(const QString& key)
    {
        Services services(Folders::fromEnvironment());
        services.connections.to({.name = "h", .address = "guarded", .keyFile = key}, {})->run({"rm -r .ssh"}, {});
    }

    static void awaitHosts(WindowDriver& user, const QString& names)
    {
        user.await([&] { return user.column("hostTable").join(' ') == names; }, "the hosts " + names);
    }
};

} // namespace rockyard

QTEST_MAIN(rockyard::HostsPageTest)
#include "HostsPageTest.moc"
