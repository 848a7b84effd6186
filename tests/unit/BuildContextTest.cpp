#include "core/recipes/BuildContext.h"

#include "core/base/Scripts.h"
#include "core/recipes/Export.h"
#include "tests/unit/Recipes.h"

namespace rockyard {
namespace {

/// The helpers that a stage has by its end, with those of the stages before it in the text.
QStringList helpersUpTo(const QString& text, const QString& end)
{
    static const QRegularExpression helper(R"(helpers/(\S+)\.sh)");
    QStringList names;
    for (const QRegularExpressionMatch& match : helper.globalMatch(text.section(end, 0, 0))) {
        names << match.captured(1);
    }
    names.sort();
    return names;
}

} // namespace

TEST_F(Recipes, EveryStartersDockerfileHasShortLinesAndKernelDevsHasFew)
{
    const RecipeListing listing = listRecipes(folders(), catalog());
    ASSERT_TRUE(listing.recipes.contains("kernel-dev"));
    for (const auto& [name, listed] : listing.recipes) {
        const Plan planned = makePlan(listed.recipe, catalog(), {{"gfx942", "gfx950"}});
        Lock lock = planned.unpinnedLock();
        for (LockedComponent& component : lock.components) {
            component.commit = QString(40, 'a');
        }
        const QStringList lines = renderDockerfile(planned, lock).text.split('\n');
        EXPECT_TRUE(name != "kernel-dev" || lines.size() <= 100) << lines.size();
        for (const QString& line : lines) {
            EXPECT_LE(line.size(), 160) << line.toStdString();
        }
    }
}

// Each line that changes costs every user of that starter a compilation, which for TheRock is hours.
TEST_F(Recipes, TheStartersCompilingStepsChangeOnlyOnPurpose)
{
    QString keys =
        "# Starter, component, and the key of its compiling step on the legacy builder, BuildKit and Podman.\n";
    for (const auto& [name, listed] : listRecipes(folders(), catalog()).recipes) {
        const Plan planned = makePlan(listed.recipe, catalog(), {{"gfx942"}});
        TextMap rows;
        for (const Builder builder : {Builder::DockerLegacy, Builder::BuildKit, Builder::Podman}) {
            const TextMap stages = renderDockerfile(planned, planned.unpinnedLock(), {builder}).stageKeys;
            for (const auto& [component, key] : stages.asKeyValueRange()) {
                rows[component] += ' ' + key;
            }
        }
        for (const auto& [component, row] : rows.asKeyValueRange()) {
            keys += name + ' ' + component + row + '\n';
        }
    }
    const QString now = QCoreApplication::applicationDirPath() + "/compiling-steps.txt";
    const QString recorded = readTextFile(ROCKYARD_SOURCES "/tests/unit/compiling-steps.txt");
    if (keys != recorded) {
        writeFile(now, keys.toUtf8());
    }
    EXPECT_EQ(keys.toStdString(), recorded.toStdString())
        << "Users would have to compile these again. If that is worth it, copy " << now.toStdString()
        << " to tests/unit, and say so in docs/changelog.md.";
}

TEST_F(Recipes, ACompilingStepComesAfterOnlyTheHelpersThatItsStageUses)
{
    EXPECT_EQ(helpersUpTo(render("rocm: {from: therock}"), "sh /opt/rockyard/lib/rocm.build.sh"),
              (QStringList{"apt", "compile", "facts", "fetch-git", "follow-links", "python", "tool"}));
    const QString text = render("components: {ops: {kind: python-git, source: 'git://h/ops'}}");
    EXPECT_EQ(helpersUpTo(text, "# Compiling ops"),
              (QStringList{"apt", "distributions", "facts", "fetch-git", "hold", "python", "tool"}));
    EXPECT_EQ(helpersUpTo(text.section("# Compiling ops", 1), "AS image"),
              (QStringList{"build-needs", "build-wheel", "compile", "follow-links", "unpack-wheels"}));
}

TEST_F(Recipes, AUsersOwnCommandsGetEveryDocumentedHelper)
{
    addUserFile("catalog", "own", "build: [./ci.sh]");
    for (const char* lines : {"components: {own: }", "components: {own: {kind: script, options: {build: ./ci.sh}}}"}) {
        EXPECT_TRUE(mentions(helpersUpTo(render(lines), "AS image").join(' '),
                             {"build-needs", "build-wheel", "edit", "version"}));
    }
}

TEST_F(Recipes, AFileIsInTheKeyOfItsStageAndNeverTakesAnothersPlace)
{
    const auto key = [this](const QString& line) {
        const Plan planned = plan(R"(components: {ucx: {patches: ["diff --git a b\n)" + line + R"(\n"]}})");
        return renderDockerfile(planned, planned.unpinnedLock()).stageKeys["ucx"];
    };
    EXPECT_NE(key("+one"), key("+two"));
    BuildContext context(false);
    EXPECT_NE(context.addScript("image.packages", {"one"}), context.addScript("image.packages", {"two"}));
    EXPECT_EQ(context.files().size(), 2);
}

TEST_F(Recipes, MarkersUrlsAndArchivesDoNotPassForPins)
{
    const Plan planned =
        plan("components: {a: {kind: cmake, source: 'https://h/latest.tar.gz', patches: ['https://h/1.patch']}}\n"
             "pip: [\"bar>=1; python_version=='3.12'\", 'foo @ https://h/foo.whl', \"baz==1; os_name=='posix'\"]",
             "b:1");
    const QString loose = describeUnpinned(planned, planned.unpinnedLock());
    EXPECT_TRUE(mentions(loose, {"the version of a,", "https://h/1.patch", "bar>=1", "foo @"}));
    EXPECT_FALSE(loose.contains("baz"));
}

TEST_F(Recipes, AnExportNamesWhatIsNotPinned)
{
    const Plan planned = plan("components: {aiter: main, flydsl: , ucx: " + QString(40, 'a') +
                                  "}\npip: [rich, 'numpy==1.26.4', 'scipy==1.*']",
                              "b:1");
    const QString packages = "the apt and pip packages that the steps install";
    Lock lock = planned.unpinnedLock();
    EXPECT_EQ(unpinnedVersions(planned, lock),
              (QStringList{"the base b:1", "aiter at main", "the version of flydsl that aiter pins", "rich",
                           "scipy==1.*", packages}));
    EXPECT_TRUE(mentions(renderDockerfile(planned, lock).text, {"# Not pinned: the base b:1, aiter at main, "}));
    std::ranges::find(lock.components, "aiter", &LockedComponent::name)->commit = QString(40, 'b');
    EXPECT_FALSE(describeUnpinned(planned, lock).contains("aiter at"));
    const Plan nightly = plan("rocm: {from: wheels, version: latest}", "b@sha256:" + QString(64, 'c'));
    EXPECT_EQ(unpinnedVersions(nightly, nightly.unpinnedLock()), (QStringList{"rocm at latest", packages}));
}

TEST_F(Recipes, AnExportedFolderChangesNoFileThatIsThere)
{
    const QString notes = writeHere("out/notes", "mine");
    const QDir folder = QFileInfo(notes).dir();
    const auto exported = [&](const QString& lines) {
        const Plan planned = plan(lines);
        return errorOf([&] { exportFolder(planned, planned.unpinnedLock(), folder.path()); });
    };
    EXPECT_EQ(exported(""), "");
    EXPECT_EQ(exported(""), "");
    const QString first = readTextFile(folder.filePath("Dockerfile"));
    QFile::link(folder.filePath("nowhere"), folder.filePath("helpers/compile.sh"));
    EXPECT_TRUE(
        mentions(exported("components: {ucx: }"), {"would overwrite Dockerfile, helpers/compile.sh", "another"}));
    EXPECT_EQ(readTextFile(folder.filePath("Dockerfile")), first);
    EXPECT_FALSE(folder.exists("steps/ucx.build.sh"));
    EXPECT_EQ(readTextFile(notes), "mine");
}

TEST(BuildContext, AFileThatAStepWritesComesOutAsItWas)
{
    const QTemporaryDir folder;
    const QString path = folder.filePath("written");
    for (const QString& text : {QString("it's \\\n\n# $(id) %s é\n"), QString("a\r\n"), QString("cat <<END\n"),
                                QString("no line end"), QString("long line\n").repeated(20'000)}) {
        const QStringList commands = fileWritingCommands(path, text);
        EXPECT_TRUE(exitsWith(lab::runProgram({"sh", "-e"}, commands.join('\n').toUtf8()), 0));
        EXPECT_TRUE(readExactText(path) == text) << text.left(30).toStdString();
        EXPECT_LT(std::ranges::max(commands, {}, &QString::size).size(), 65'000);
    }
}

TEST(BuildContext, ItsArchiveHasNoTraceOfTheUserAndNothingElseOfTheJob)
{
    const QTemporaryDir folder;
    const QString script = hostScript("builds/context") + R"(
        cd "$0" && umask 077 && mkdir -p context/steps secrets && touch Dockerfile context/steps/a.sh secrets/token
        pack_context && TZ=UTC tar -t -v -f context.tar | awk '/^-/ { print $1, $2, $4, $6 }' | sort)";
    EXPECT_EQ(lab::runProgram({"sh", "-c", script, folder.path()}).out,
              "-rw-r--r-- 0/0 1970-01-01 ./Dockerfile\n-rw-r--r-- 0/0 1970-01-01 ./steps/a.sh\n");
}

} // namespace rockyard
