#include "tests/ui/WindowDriver.h"

#include <QCheckBox>
#include <QTabWidget>

namespace rockyard {

class WindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void fromAnEmptyWindowToAShellThatOpensTheGpus()
    {
        const lab::Desktop desktop(lab::Desktop::Trust::Nobody);
        const QString commit = lab::commitOf("v1.0^{}");
        {
            WindowDriver user;
            addHostAndSeeItsGpus(user);
            pickComponents(user);

            user.click("build");
            user.awaitText("log", {"Submodule path 'lab_ops/tiles'"});
            user.awaitText("buildReport", {"Built rockyard/my-kernels:dev", "ops v1.0", commit, "hip 5.2",
                                           "hipcc compiles and links a kernel", "lab-ops is a stand-in"});
            user.click("launch");
            user.click("launch");
            QCOMPARE(user.find<QTabWidget>("terminals")->count(), 1);
            useTheShell(user);
        }
        QTRY_VERIFY_WITH_TIMEOUT(!lab::onHost("mi210", "docker top my-kernels-dev").contains("bash"), 60'000);

        // After a restart the keychain unlocks the key, and the build and the container are still there.
        WindowDriver user;
        QTest::keyClick(user.find("hostTable"), Qt::Key_Down);
        user.awaitText("hostTable", {"rack-1|Ready"});
        user.goTo("Containers");
        user.type("containerSearch", "my-kernels");
        user.awaitText("containerTable", {"my-kernels-dev|Running|rack-1"});
        user.click("openShell");
        user.awaitText("terminal", {"dev@my-kernels-dev"});
        WindowDriver::enter(user.find("terminal"), "cat note; exit\n");
        user.awaitText("terminal", {"written before"});
        user.awaitText("shellBanner", {"The shell has ended"});
        user.click("closeTab");
        user.click("removeContainer");
        user.click("confirm");
        user.await([&] { return !user.textOf("containerTable").contains("my-kernels"); }, "the row to go");
        QVERIFY(!user.visible("terminals"));
        QVERIFY(!lab::onHost("mi210", "docker ps -a").contains("my-kernels"));
    }

    static void theStarterBuildsOnThisComputerWithOneClick()
    {
        const lab::Desktop desktop;
        WindowDriver user;
        user.awaitText("hostState", {"This computer has no GPU"});
        user.click("useThisComputer");
        user.click("buildStarter");
        user.awaitText("buildReport", {"Built rockyard/hip-starter:dev", "no AMD GPU"});
        user.click("launch");
        user.awaitText("launchNotice", {"no AMD GPU"});
        user.awaitText("terminal", {"dev@hip-starter-dev"});
        WindowDriver::enter(user.find("terminal"), "command -v hipcc\n");
        user.awaitText("terminal", {"/usr/bin/hipcc"});

        WindowDriver::enter(user.find("terminal"), "sleep 876543\n");
        const auto sleeps = [] { return lab::runProgram({"pgrep", "-f", "^sleep 876543"}).status == 0; };
        user.await(sleeps, "the program to start");
        user.click("closeTab");
        user.await([&] { return !sleeps(); }, "the closed tab's program to end");
    }

    // docs/tutorial.md, which takes its pictures from here.
    static void theTutorialLeadsFromAnEmptyWindowToFetchedOutput()
    {
        const lab::Desktop desktop;
        ensureFolder(QDir::homePath() + "/my-kernel");
        const QString page = readTextFile("/opt/build/tests/tutorial.md");
        writeFile(QDir::homePath() + "/my-kernel/square.hip",
                  page.section("```cpp\n", 1).section("```", 0, 0).toUtf8());
        WindowDriver user;
        user.window().resize(1280, 720);
        user.click("addHost");
        user.type("hostAddress", "ssh docker28");
        user.takePicture("add-host");
        user.click("submit");
        user.awaitText("nextStep", {"Start by building an image on docker28"});
        user.takePicture("host");
        user.click("buildStarter");
        user.awaitText("buildReport", {"Built rockyard/hip-starter:dev", "gfx942"});
        user.takePicture("build");
        user.goTo("Recipes");
        user.awaitText("baseFacts", {"on docker28"});
        user.takePicture("recipes");

        user.goTo("Hosts");
        user.await([&] { return user.find<QPushButton>("launchOnHost")->text() == "Launch hip-starter"; }, "the image");
        QVERIFY(!user.visible("buildStarter"));
        user.click("launchOnHost");
        compileTheExample(user, "gfx942");
        user.click("closeTab");

        user.goTo("Hosts");
        user.click("launchOnHostRun");
        user.find("pickFree");
        user.type("runCommand", "hipcc --offload-arch=gfx942 square.hip -o $ROCKYARD_OUTPUT/square");
        user.showTab("launchTabs", 1);
        user.type("syncedFolder", "~/my-kernel");
        user.takePicture("run");
        user.click("submit");
        user.awaitText("runOutcome", {"Succeeded"});
        user.showTab("runTabs", 2);
        user.click("fetchOutputs");
        user.awaitText("runFetch", {"Fetched to"});
        user.takePicture("outputs");
        QVERIFY(lab::onHost("desktop", "head -c 4 ~/Downloads/rockyard/*/square").contains("ELF"));
    }

    static void theStarterEndsInAShellThatCompilesAKernelOnCurrentPodman()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("podman5");
        WindowDriver user;
        user.clickRow("hostTable", "podman5");
        user.click("buildStarter");
        user.awaitText("buildReport", {"Built rockyard/hip-starter:dev", "gfx1201"});
        user.click("launch");
        compileTheExample(user, "gfx1201");
    }

    static void aBadRecipeAndAFailingStepAreExplainedAndABuildCanBeCancelled()
    {
        const lab::Desktop desktop;
        WindowDriver user;
        const QString head = "format: 1\nname: mine\nbase: debian:12-slim\n";
        user.click("chooseRecipe");
        user.showTab("recipeViews", 1);
        user.type("recipeText", head + "rnu: [mkae]");
        user.awaitText("recipeProblem", {"line 4", "Did you mean 'run'?"});
        QVERIFY(!user.visible("build")->isEnabled());

        user.type("recipeText", head + "run: [mkae] # kept");
        QCoreApplication::processEvents();
        QCOMPARE(std::ranges::count_if(QApplication::topLevelWidgets(), &QWidget::isVisible), 1);
        user.click("saveRecipe");
        user.awaitText("recipeNotice", {"Saved as"});
        QCOMPARE(readTextFile(desktop.path("recipes/mine.yaml")), head + "run: [mkae] # kept");
        user.click("build");
        user.awaitText("buildOutcome", {"run step 1 failed", "no command mkae", "Check its spelling"});
        QVERIFY(user.visible("retry") && !user.visible("launch"));

        user.click("editRecipe");
        user.awaitText("recipeText", {"# kept"});
        user.type("recipeText", head + "run: ['echo live $((6*7)); sleep 600']");
        user.click("build");
        user.awaitText("log", {"live 42"});
        user.click("cancelBuild");
        user.click("confirm");
        user.awaitText("buildOutcome", {"Cancelled"});

        QVERIFY(!user.window().close());
        user.click("confirm");
        user.await([&] { return !user.window().isVisible(); }, "the window to close");
    }

private:
    static void compileTheExample(WindowDriver& user, const QString& target)
    {
        user.awaitText("terminal", {"Try the example: hipcc", "dev@"});
        WindowDriver::enter(user.find("terminal"),
                            "hipcc --offload-arch=" + target + " /opt/examples/hello.hip -o hello && ls -l hello\n");
        user.awaitText("terminal", {"-rwx"});
    }

    static void addHostAndSeeItsGpus(WindowDriver& user)
    {
        user.awaitText("hostTable", {"local|Ready"});
        user.click("addHost");
        user.type("hostAddress", "ssh -p 22202 -i " + lab::file("locked-key") + " dev@127.0.0.1");
        user.click("moreHostOptions");
        QCOMPARE(user.find<QLineEdit>("hostUser")->text(), "dev");
        user.type("hostName", "rack-1");
        user.click("submit");

        const QString listed =
            lab::runProgram({"ssh-keygen", "-l", "-F", "[127.0.0.1]:22202", "-f", lab::file("known_hosts")}).out;
        user.awaitText("hostState", {"SHA256:" + listed.section("SHA256:", 1).left(43)});
        user.click("trustKey");
        const QWidget* passphrase = user.find("loginAnswer");
        QCOMPARE(user.window().focusWidget(), passphrase);
        user.awaitText("hostTable", {"rack-1|Needs passphrase"});
        user.type("loginAnswer", "wrong\n");
        user.awaitText("hostState", {"does not open"});
        user.type("loginAnswer", QString(lab::passphrase) + '\n');
        user.awaitText("hostTable", {"rack-1|Ready|4 × Instinct MI210|3 of 4 free|Docker", "B|"});
        user.awaitText("gpuCard", {"gfx90a", "64 GB", "0000:63:00.0", "/dev/dri/renderD128"});
    }

    static void pickComponents(WindowDriver& user)
    {
        user.click("chooseRecipe");
        user.awaitText("dockerfile", {"FROM debian:forky-slim", "hip.packages.sh", "gfx90a"});
        user.click("tick-hip");
        user.await([&] { return !user.textOf("dockerfile").contains("hip.packages.sh"); }, "hip to go");
        user.click("tick-ucx");
        QWheelEvent wheel({5, 5}, {}, {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(user.find("version-ucx"), &wheel);
        QCOMPARE(user.find<QComboBox>("version-ucx")->currentText(), "");
        user.awaitText("reason-hip", {"Added for ucx"});
        QVERIFY(user.visible<QCheckBox>("tick-hip")->isChecked());
        user.type("version-ucx", "1.13.1");
        user.awaitText("dockerfile", {"hip.packages.sh", "ucx.git v1.13.1"});
        user.click("tick-ucx");
        user.click("tick-hip");

        user.type("recipeName", "my-kernels");
        user.type("recipeBase", "debian:12-slim");
        user.click("addComponent");
        user.type("componentSource", QString(lab::opsRepository) + '\n');
        user.type("version-ops", "v1.0");
        user.awaitText("dockerfile", {"AS build-ops", "/ops v1.0"});
        QVERIFY(!user.textOf("dockerfile").contains("ucx"));
    }

    static void useTheShell(WindowDriver& user)
    {
        user.awaitText("terminal", {"dev@my-kernels-dev"});
        auto* terminal = user.find<TerminalView>("terminal");
        QCOMPARE(user.window().focusWidget(), terminal);
        // The real rocminfo is not taken in by the lab's devices.
        user.awaitText("launchNotice", {"rocminfo failed in the container: the amdgpu driver is not loaded"});
        WindowDriver::enter(terminal,
                            "for node in /dev/kfd /dev/dri/*; do : <>$node && echo $(id -un) opens $node; done\n");
        user.awaitText("terminal",
                       {"dev opens /dev/kfd", "dev opens /dev/dri/renderD128", "dev opens /dev/dri/renderD131"});
        WindowDriver::enter(terminal, "python3 -c 'import lab_ops; print(lab_ops.REVISION, lab_ops.TILE)'\n");
        user.awaitText("terminal", {"first 64"});

        WindowDriver::enter(terminal, "echo written before >note; echo asleep $((1+1)); sleep 600\n");
        user.awaitText("terminal", {"asleep 2"});
        QTest::keyClick(terminal, Qt::Key_C, Qt::ControlModifier);
        user.awaitText("terminal", {"^C"});
        user.goTo("Hosts");
        WindowDriver::enter(terminal, "stty size\n");
        const TerminalSize size = terminal->terminal().size();
        user.awaitText("terminal", {QString("\n%1 %2\n").arg(size.rows).arg(size.columns)});
    }
};

} // namespace rockyard

QTEST_MAIN(rockyard::WindowTest)
#include "WindowTest.moc"
