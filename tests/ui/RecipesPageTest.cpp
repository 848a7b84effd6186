#include "tests/ui/WindowDriver.h"
#include "ui/recipes/VersionBox.h"

#include <QCheckBox>
#include <QMimeData>
#include <QTreeWidget>

namespace rockyard {

class RecipesPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void conflictsAreExplainedAndTheSmallestBaseIsOneClickAway()
    {
        const lab::Desktop desktop;
        WindowDriver user;
        user.click("chooseRecipe");
        user.click("tick-aiter");
        user.awaitText("reason-pytorch", {"Added for aiter"});
        QVERIFY(!user.textOf("row-aiter").contains("stand-in"));
        user.type("recipeTargets", "gfx908");
        user.awaitText("recipeProblem", {"needs PyTorch for ROCm"});
        QVERIFY(!user.visible("build")->isEnabled());
        user.click("useSuggestedBase");
        user.awaitText("recipeProblem", {"aiter does not support gfx908"});
        user.awaitText("baseFacts", {"PyTorch 2.14.0", "12 GB to pull"});
        user.type("recipeTargets", "gfx942");
        user.click("tick-flydsl");
        user.await(
            [&] { return user.find<QComboBox>("version-flydsl")->lineEdit()->placeholderText() == "set by aiter"; },
            "the pin");
        user.click("settings-aiter");
        user.awaitText("componentDocs", {"github.com/ROCm/aiter"});
        user.click("cancel");
        user.find("build");
        user.showTab("recipeViews", 2);
        QVERIFY(user.find("dependencies")->accessibleDescription().contains("aiter needs pytorch"));
    }

    static void aRunLineIsPastedAndADevContainerDropped()
    {
        const lab::Desktop desktop;
        WindowDriver user;
        const QString path =
            desktop.write(".devcontainer.json", R"({"image": "debian:12", "initializeCommand": "x",})");
        QMimeData file;
        file.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({}, Qt::CopyAction, &file, {}, {});
        QDropEvent drop({}, Qt::CopyAction, &file, {}, {});
        QApplication::sendEvent(&user.window(), &enter);
        QApplication::sendEvent(&user.window(), &drop);
        user.awaitText("leftOut", {"initializeCommand", "this computer"});
        user.click("cancel");
        user.awaitText("dockerfile", {"debian:12"});

        user.pick("importRecipe", "recipeSources", "Import a docker run line…");
        user.type("runLine", "sudo docker run --privileged --network host -e HF_TOKEN=abc123def lab/python:12");
        user.click("submit");
        user.awaitText("leftOut", {"--privileged"});
        user.click("cancel");
        const QString text = readTextFile(desktop.path("recipes/lab-python.yaml"));
        QVERIFY(text.contains("hostNetwork: true") && text.contains("HF_TOKEN") && !text.contains("abc123def"));
    }

    static void startersAreEditedInTheFormAndExported()
    {
        const lab::Desktop desktop;
        WindowDriver user;
        user.click("chooseRecipe");
        user.clickRow("recipeList", "primus-training");
        user.click("takeQuickWay");
        user.awaitText("dockerfile", {"FROM rocm/primus"});

        user.clickRow("recipeList", "therock-source");
        user.type("recipeTargets", "gfx1100");
        user.awaitText("row-rocm", {"200 GB"});
        user.click("settings-rocm");
        auto* tree = user.find<QTreeWidget>("option-components");
        const auto item = [tree](const QString& name) { return tree->findItems(name, Qt::MatchRecursive).at(0); };
        QCOMPARE(item("AMD_DBGAPI")->checkState(0), Qt::Unchecked);
        tree->setCurrentItem(item("ROCGDB"));
        QTest::keyClick(tree, Qt::Key_Space);
        QCOMPARE(item("AMD_DBGAPI")->checkState(0), Qt::Checked);
        QCOMPARE(item("AMD_DBGAPI")->text(1), "needed by ROCGDB");
        user.click("submit");
        user.showTab("recipeViews", 3);
        user.awaitText("stepScripts", {"ROCGDB", "AMD_DBGAPI", "gfx110X-all"});
        user.pick("recipeActions", "recipeMenu", "Export a Dockerfile…");
        user.chooseFile(desktop.path("out.Dockerfile"));
        user.awaitText("recipeNotice", {"Exported to"});
        QVERIFY(readTextFile(desktop.path("out.Dockerfile")).contains(">/context/helpers/write-lock.sh"));
        ensureFolder(desktop.path("out"));
        user.pick("recipeActions", "recipeMenu", "Export a build folder…");
        user.chooseFile(desktop.path("out"));
        user.awaitText("recipeNotice", {"/out. Build it with: docker build ", "Not pinned", "rocm at 7.14"});
        QVERIFY(readTextFile(desktop.path("out/steps/rocm.build.sh")).contains("ROCGDB"));

        user.clickRow("recipeList", "spack-hipblas");
        user.pick("spackActions", "spackMenu", "Take the packages from a spack.yaml…");
        user.chooseFile(desktop.write(
            "spack.yaml", "spack: {specs: [rocfft@7.2.3], packages: {all: {prefer: [amdgpu_target=gfx90a]}}}"));
        user.awaitText("stepScripts", {"rocfft@7.2.3", "amdgpu_target=gfx90a"});

        user.choose("rocmFrom", "wheels");
        user.choose("rocmFrom", "spack");
        user.awaitText("stepScripts", {"rocfft@7.2.3"});

        user.clickRow("recipeList", "kernel-dev");
        user.click("tick-jax");
        user.showTab("recipeViews", 1);
        QTest::keyClick(user.find("recipeText"), Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(user.find<QTreeWidget>("recipeList")->currentItem()->text(0), "kernel-dev");
        QVERIFY(!user.find<QCheckBox>("tick-jax")->isChecked());
        user.showTab("recipeViews", 0);
        user.pick("recipeActions", "recipeMenu", "Duplicate…");
        user.type("newRecipeName", "perftest\n");
        user.awaitText("formProblem", {"already a recipe called perftest"});
        user.type("newRecipeName", "mine\n");
        user.awaitText("recipeNotice", {"mine.yaml"});
        QCOMPARE(readTextFile(desktop.path("recipes/mine.yaml")),
                 readTextFile(":/recipes/kernel-dev.yaml").replace("name: kernel-dev", "name: mine"));
        desktop.write("recipes/mine.yaml", "format: 1\nname: mine\nbase: edited/elsewhere");
        user.goTo("Hosts");
        user.goTo("Recipes");
        user.awaitText("dockerfile", {"FROM edited/elsewhere"});
        user.click("tick-hip");
        desktop.write("recipes/mine.yaml", "format: 1\nname: mine\nbase: edited/again");
        user.click("saveRecipe");
        user.awaitText("confirmation", {"has changed since it was read"});
        user.click("cancel");
        user.pick("recipeActions", "recipeMenu", "Delete…");
        user.click("confirm");
        user.await([&] { return !QFile::exists(desktop.path("recipes/mine.yaml")); }, "the file to go");
    }

    static void aDockerfileAFolderAndFilesAreChosenAndKept()
    {
        const lab::Desktop desktop;
        WindowDriver user;
        user.click("chooseRecipe");
        desktop.write("requirements.txt", "rich\n");
        ensureFolder(desktop.path("ops"));
        user.pick("importRecipe", "recipeSources", "Open a recipe file where it is…");
        user.chooseFile(desktop.write("own.yaml", "format: 1\nname: own\nbase: {dockerfile: Dockerfile}\n"));
        user.awaitText("baseFacts", {"Your Dockerfile"});
        // The menu is filled as it opens.
        user.click("chooseBase");
        auto* bases = user.find<QMenu>("baseMenu");
        QTest::mouseClick(bases, Qt::LeftButton, {}, bases->actionGeometry(bases->actions().back()).center());
        user.type("baseTarget", "dev");
        user.click("submit");
        user.awaitText("baseFacts", {"up to its stage dev"});
        user.click("addComponent");
        user.click("chooseSourceFolder");
        user.chooseFile(desktop.path("ops"));
        user.click("submit");
        user.await([&] { return user.find("row-ops")->y() < user.find("row-hip")->y(); }, "ours to come first");
        user.click("recipeSettings");
        user.find<QPlainTextEdit>("recipeRequirements")->setPlainText("requirements.txt");
        user.find<QPlainTextEdit>("recipeCopy")->setPlainText("app.yaml = /etc/app.yaml");
        user.click("submit");
        user.awaitText("dockerfile", {"COPY sent/source-ops/", "requirements-1.txt", "/etc/app.yaml"});
        user.click("saveRecipe");
        user.awaitText("recipeNotice", {"Saved as"});
        QVERIFY(readTextFile(desktop.path("own.yaml")).contains("{dockerfile: Dockerfile, target: "));
    }

    static void theUsersRecipesComeFirstAndTheChosenOneComesBack()
    {
        const lab::Desktop desktop;
        {
            WindowDriver user;
            user.goTo("Recipes");
            user.click("newRecipe");
            user.type("recipeName", "zebra");
            user.click("saveRecipe");
            user.awaitText("recipeNotice", {"zebra.yaml"});
            QCOMPARE(user.column("recipeList").mid(0, 4),
                     (QStringList{"Your recipes", "zebra", "Starter recipes", "hip-starter"}));
            user.clickRow("recipeList", "perftest");
            user.showTab("recipeViews", 1);
            user.window().close();
        }
        WindowDriver user;
        user.awaitText("recipeText", {"name: perftest"});
    }

    static void commentsSurviveTheFormAndSaving()
    {
        const lab::Desktop desktop;
        WindowDriver user;
        user.click("chooseRecipe");
        const QString text = "# Ours.\r\nformat: 1\r\nname: ours\r\ntargets: ['%1'] # The lab's.\r\nbase: debian:12\r\n"
                             "\r\ncomponents:\r\n    # For hipcc.\r\n    hip:\r\n";
        user.pick("importRecipe", "recipeSources", "Open a recipe file where it is…");
        user.chooseFile(desktop.write("ours.yaml", text.arg("gfx90a")));
        user.awaitText("dockerfile", {"FROM debian:12"});
        user.type("recipeTargets", "gfx942");
        user.click("tick-jax");
        user.click("saveRecipe");
        user.awaitText("recipeNotice", {"Saved as"});
        QCOMPARE(readExactText(desktop.path("ours.yaml")), text.arg("gfx942") + "    jax:\r\n");
    }

    static void anImportedRecipeIsReviewedBuiltFromAPrivateRepositoryAndRebuilt()
    {
        const lab::Desktop desktop;
        lab::Desktop::addHost("mi300x");
        WindowDriver user;
        QTest::keyClick(user.find("hostTable"), Qt::Key_Down);
        user.awaitText("hostTable", {"mi300x|Ready"});
        user.click("chooseRecipe");
        // What the host has built before would change what a rebuild announces.
        const QString name = QString("theirs-%1").arg(QCoreApplication::applicationPid());
        const QString text =
            QString("format: 1\nname: %2 # kept\nbase: lab/python:12\nsecrets: [window-token]\n"
                    "run: [echo their step]\nlaunch: {workspace: ~/theirs}\ncomponents:\n"
                    "  ops: {kind: python-git, source: '%1/private/ops', version: v1.0, env: {RUN: %2}}\n")
                .arg(lab::webServer, name);
        user.pick("importRecipe", "recipeSources", "Import a Dockerfile, dev container or recipe…");
        user.chooseFile(desktop.write("theirs.yaml", text));
        user.awaitText("dockerfile", {name});
        user.click("recipeSecrets");
        user.awaitText("secretTable", {"window-token|Missing"});
        user.type("secretValue", "dev:lab.t0ken$[4217]/x\n");
        user.await([&] { return !user.visible("secretTable"); }, "the secret to be kept");

        user.click("build");
        user.awaitText("recipeReview", {"window-token", "Mounts ~/theirs", "echo their step", "/private/ops"});
        user.click("confirm");
        user.awaitText("buildReport", {"Built rockyard/" + name, lab::commitOf("v1.0^{}")});
        QCOMPARE(readTextFile(desktop.path("recipes/" + name + ".yaml")), text);

        user.click("editRecipe");
        user.awaitText("baseFacts", {"no ROCm", "Python 3.11 under PEP 668", "on mi300x"});
        auto* versions = user.find<VersionBox>("version-ops");
        QTest::keyClick(versions, Qt::Key_F4);
        user.await([versions] { return versions->findText("native") > 0; }, "the repository's branches");
        QCOMPARE(versions->currentText(), "v1.0");
        QTest::keyClick(versions->view(), Qt::Key_A);
        WindowDriver::enter(versions, "bc1234");
        user.awaitText("dockerfile", {"/ops abc1234"});
        user.choose("version-ops", "main");
        user.click("build");
        user.awaitText("confirmation", {"ops changes from 'v1.0' to 'main'", "To be compiled: ops."});
        user.click("cancel");
        user.click("build");
        user.click("confirm");
        user.awaitText("buildReport", {"Built rockyard/" + name, lab::commitOf("main")});
        const QString first = user.column("buildTable").join(' ');
        user.pick("moreActions", "buildMenu", "Rebuild exactly, from its lock file");
        user.await([&] { return user.column("buildTable").join(' ') != first; }, "the exact rebuild");
        user.awaitText("log", {"rockyard-tool restore", "Build succeeded"});
    }
};

} // namespace rockyard

QTEST_MAIN(rockyard::RecipesPageTest)
#include "RecipesPageTest.moc"
