#include "core/recipes/Export.h"
#include "core/recipes/Patches.h"
#include "core/recipes/Review.h"
#include "core/recipes/Spack.h"
#include "core/recipes/Validation.h"
#include "tests/unit/Recipes.h"

#include <QRandomGenerator>

namespace rockyard {

constexpr const char* everyKey = R"(rocm: {from: spack, options: {specs: [hipblas@7.2.3, "py-torch +rocm"]}}
targets: [gfx942]
components:
  ucx: 1.10
  my-ops: {kind: python-git, source: "https://example.org/ops.git", version: main, env: {MAX_JOBS: 4},
    patches: [fix.patch], secret: token}
apt: [htop]
pip: rich>=13
env: {FLAG: on}
secrets: [token]
mirrors: {"https://github.com/": "https://mirror.example/"}
replaces: [triton]
quickWay: other
run: ["echo one"]
check:
  - python3 -c 'import my_ops'
  - {run: rocminfo, gpu: true}
launch: {workspace: ~/work, ports: [8888], debug: true, rdma: false}
)";

TEST_F(Recipes, ReadsEveryKey)
{
    const Recipe expected{"test",
                          {},
                          "debian:12",
                          {"gfx942"},
                          {{"ucx", {}, "1.10"},
                           {"my-ops",
                            "python-git",
                            "main",
                            "https://example.org/ops.git",
                            {},
                            {{"MAX_JOBS", "4"}},
                            {"fix.patch"},
                            "token"}},
                          {"htop"},
                          {"rich>=13"},
                          {{"FLAG", "on"}},
                          {"echo one"},
                          {{"python3 -c 'import my_ops'"}, {"rocminfo", true}},
                          {"~/work", {8888}, true, false},
                          {"rocm", "spack", {}, {}, {{"specs", "hipblas@7.2.3\npy-torch +rocm"}}},
                          {"token"},
                          {{"https://github.com/", "https://mirror.example/"}},
                          {"triton"},
                          "other"};
    EXPECT_EQ(writeRecipe(read(everyKey)), writeRecipe(expected));
    EXPECT_TRUE(readRecipe(writeRecipe(expected), "copy", catalog()) == expected);
}

TEST_F(Recipes, FaultsNameTheirLineAndTheWayOut)
{
    const std::vector<std::pair<QString, QStringList>> cases{
        {"compnents: {}", {"r.yaml, line 4", "'compnents'", "Did you mean 'components'?"}},
        {"components:\n  uxc: 1.0", {"line 5", "Did you mean 'ucx'?"}},
        {"components:\n  ucx:\n    verison: 1", {"line 6", "Did you mean 'version'?"}},
        {"components:\n  ucx: {options: {configur: x}}", {"line 5", "Did you mean 'configure'?"}},
        {"components:\n  flydsl: {options: {from: weel}}", {"line 5", "Did you mean 'wheel'?"}},
        {"components:\n  mine: {kind: python-git}", {"line 5", "has no source"}},
        {"components:\n  mine: {kind: python}", {"line 5", "not a kind", "python-git"}},
        {"components:\n  ucx: --upload-pack=x", {"line 5", "not a branch"}},
        {"components:\n  ucx: {source: srv/ucx}", {"line 5", "https://"}},
        {"components:\n  ucx: {patches: [\"a\\nb\"]}", {"line 5", "not a patch"}},
        {"components:\n  ucx: {secret: token}", {"line 5", "YAML key 'secrets'"}},
        {"components:\n  hip: '6.0'", {"line 5", "takes no version"}},
        {"components:\n  rocm: '7.0'", {"line 5", "rocm: {from: wheels}"}},
        {"components: [ucx]", {"line 4", "'name: value'"}},
        {"pip: ['git+https://h/x@main']", {"line 4", "python-git"}},
        {"name: again", {"line 4", "given twice"}},
        {"targets: [MI300X]", {"line 4", "gfx942"}},
        {"apt: [\"htop; reboot\"]", {"line 4", "not an apt package"}},
        {R"(env: {A: "x\nRUN y"})", {"line 4", "line break"}},
        {"run:\n  - echo a: b", {"line 5", "in quotes"}},
        {"launch: {ports: [70000]}", {"line 4", "1 to 65535"}},
        {"launch: {debug: maybe}", {"line 4", "true or false"}},
        {"secrets: [../token]", {"line 4", "not the name of a secret"}},
        {"mirrors: {'https://a/': 'https://b/$(id)/'}", {"line 4", "not the address of a mirror"}},
        {"mirrors: {'https://a/': 'https://b'}", {"line 4", "End both with a slash"}},
        {"rocm: {from: weels}", {"line 4", "Did you mean 'wheels'?"}},
        {"rocm: {version: 7.2}", {"line 4", "takes no version"}},
        {"rocm: {from: therock, options: {components: [BLAZ]}}", {"line 4", "Did you mean 'BLAS'?"}},
        {"apt: [a\npip: b", {"not valid YAML", "brackets"}},
        {"apt:\u00a0[htop]", {"line 4", "non-breaking space"}},
        {"```", {"line 4", "Markdown fence"}},
        {"---\nname: other", {"line 5", "second YAML document"}},
        {"apt: []\nrun: &loop [*loop]", {"line 5", "20,000 values"}},
        {"run: " + QString(100'000, '['), {"line 4", "not valid YAML"}},
    };
    for (const auto& fault : cases) {
        EXPECT_TRUE(mentions(errorOf([&] { read(fault.first); }), fault.second)) << fault.first.left(80).toStdString();
    }
    const auto whole = [this](const QString& text) { return errorOf([&] { readRecipe(text, "r", catalog()); }); };
    EXPECT_TRUE(mentions(whole(""), {"holds no keys"}));
    EXPECT_TRUE(mentions(whole("format: 1\nname: a"), {"'base' is missing"}));
    EXPECT_TRUE(mentions(whole("format: 2\nfuture: 1"), {"Update Rockyard"}));
    EXPECT_TRUE(mentions(whole("format: 1\nname: a\nbase: \"a\\nRUN b\""), {"line 3", "not an image name"}));
}

TEST_F(Recipes, BombsAndOversizedFilesAreRefused)
{
    QString bomb = "env:\n  A0: &a0 [x, x, x, x, x, x, x, x, x, x]\n";
    for (int level = 1; level < 12; ++level) {
        bomb += QString("  A%1: &a%1 [%2]\n").arg(level).arg(QString("*a%1, ").arg(level - 1).repeated(10));
    }
    EXPECT_TRUE(mentions(errorOf([&] { read(bomb); }), {"line 4", "aliases expand"}));
    const QString large = writeHere("large.yaml", QByteArray("# filler\n").repeated(200'000));
    EXPECT_TRUE(mentions(errorOf([&] { loadRecipe(large, folders(), catalog()); }), {"limit of 1 MB"}));
    QString many = "components:\n";
    for (int number = 0; number < 51; ++number) {
        many += QString("  c%1: {kind: script}\n").arg(number);
    }
    EXPECT_TRUE(mentions(errorOf([&] { read(many); }), {"line 4", "limit of 50 components"}));
}

TEST_F(Recipes, ListsThatWouldStallAreRefusedPastTheirLimits)
{
    const QString ownComponent = "components:\n  ops:\n    kind: script\n    patches:";
    for (const auto& [heading, item, most, what] : std::vector<std::tuple<QString, QString, int, QString>>{
             {"run:", "- echo %1", 500, "run steps"},
             {"copy:", "./f%1: /opt/", 500, "copies"},
             {ownComponent, "- https://example.org/%1.patch", 500, "patches for ops"},
             {"targets:", "- gfx1%1", 200, "GPU targets"},
             {"secrets:", "- s%1", 200, "secrets"},
             {"mirrors:", "https://a%1/: https://mirror/", 200, "mirrors"}}) {
        QString text = heading;
        for (int number = 0; number < most; ++number) {
            text += "\n      " + item.arg(100 + number);
        }
        EXPECT_EQ(errorOf([&] { read(text); }), "");
        text += "\n      " + item.arg(999);
        EXPECT_TRUE(mentions(errorOf([&] { read(text); }), {"line 4", QString("limit of %1 %2.").arg(most).arg(what)}));
    }
    Recipe edited = read("");
    edited.run = QStringList(501, "true");
    EXPECT_TRUE(mentions(errorOf([&] { requireRecipe(edited, catalog()); }), {"limit of 500", "join them"}));
}

TEST_F(Recipes, FilesAsEditorsSaveThemReadAlike)
{
    const QString text = "format: 1\nname: test\nbase: debian:12\n" + QString(everyKey);
    const QString windows = QString(text).replace('\n', "\r\n");
    for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
        const QByteArray bytes = QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(windows);
        EXPECT_TRUE(loadRecipe(writeHere("saved.yaml", bytes), folders(), catalog()).recipe == read(everyKey));
    }
}

TEST_F(Recipes, CredentialsAreRefusedWithoutBeingRepeated)
{
    for (const char* lines :
         {"components: {ucx: {source: 'https://me:hunter2@example.org/x'}}",
          "components: {ucx: {patches: ['https://me:hunter2@example.org/x']}}",
          "mirrors: {'https://a/': 'https://me:hunter2@example.org/'}", "pip: ['git+https://hunter2@example.org/x']",
          "env: {INDEX: 'https://me:hunter2@example.org'}", "run: ['curl https://me:hunter2@example.org']",
          "check: ['curl https://me:hunter2@example.org']", "env: {all_proxy: 'socks5://me:hunter2@proxy'}"}) {
        const QString message = errorOf([&] { read(lines); });
        EXPECT_TRUE(mentions(message, {"credentials", "secrets"}));
        EXPECT_FALSE(message.contains("hunter2"));
    }
}

TEST_F(Recipes, AnyTextSurvivesWritingAndReading)
{
    const QStringList pieces{"'", "\"", "\\", ": ", "#", "- ", "{", "&a", "*a", "null", "1.10", "\n", "é", " ", "~"};
    QRandomGenerator random(2);
    for (int round = 0; round < 200; ++round) {
        QString text;
        for (int length = random.bounded(1, 6); length > 0; --length) {
            text += pieces[random.bounded(pieces.size())];
        }
        const Recipe recipe{.name = "null",
                            .description = text,
                            .base = "a",
                            .components = {{"null", "script", {}, {}, {{"build", text}}, {}, {text + "\n@@ -" + text}}},
                            .env = {{"null", text.simplified()}},
                            .checks = {{text}, {text, true, text}}};
        EXPECT_TRUE(readRecipe(writeRecipe(recipe), "copy", catalog()) == recipe) << writeRecipe(recipe).toStdString();
    }
}

TEST_F(Recipes, DamagedTextIsReadOrRefusedWithItsLine)
{
    const QString damage = " \n\t:-[]{}&*!|>'\"#,%@x1";
    QRandomGenerator random(4);
    int refused = 0;
    for (int round = 0; round < 600; ++round) {
        QString text = everyKey;
        for (int edits = random.bounded(1, 4); edits > 0; --edits) {
            text.replace(random.bounded(text.size()), random.bounded(3),
                         damage.mid(random.bounded(damage.size()), random.bounded(2)));
        }
        Recipe recipe;
        if (const QString error = errorOf([&] { recipe = read(text); }); error.isEmpty()) {
            EXPECT_TRUE(readRecipe(writeRecipe(recipe), "copy", catalog()) == recipe) << text.toStdString();
        } else {
            ++refused;
            EXPECT_TRUE(error.startsWith("r.yaml, line ")) << error.toStdString();
        }
    }
    EXPECT_TRUE(refused > 200 && refused < 550) << refused;
}

TEST_F(Recipes, OneBrokenFileHidesNoOtherRecipe)
{
    addUserFile("recipes", "broken", "bsae: x");
    addUserFile("recipes", "mine", "base: x");
    const RecipeListing listing = listRecipes(folders(), catalog());
    EXPECT_TRUE(listing.recipes.contains("mine") && listing.recipes.contains(starterRecipeName));
    EXPECT_EQ(listing.problems.size(), 1);
    EXPECT_TRUE(mentions(errorOf([&] { loadRecipe("broken", folders(), catalog()); }), {"line 3", "'base'"}));
    EXPECT_TRUE(
        mentions(errorOf([&] { loadRecipe("hip-startr", folders(), catalog()); }), {"Did you mean 'hip-starter'?"}));
}

TEST_F(Recipes, AnImportKeepsItsTextAndReplacesNothing)
{
    const QByteArray text = "# Ours.\nformat: 1\nname: theirs # short\nbase: x\nrun: [make]\nsecrets: [token]\n";
    const QString path = writeHere("elsewhere/r.yaml", text);
    const ListedRecipe imported = importRecipe(path, {}, folders(), catalog());
    EXPECT_EQ(readTextFile(imported.path), text);
    EXPECT_TRUE(awaitsReview(imported));
    EXPECT_TRUE(mentions(describeForReview(imported.recipe), {"make", "token"}));
    EXPECT_TRUE(
        mentions(errorOf([&] { importRecipe(path, {}, folders(), catalog()); }), {"already a recipe called theirs"}));
    EXPECT_TRUE(mentions(importRecipe(path, "second", folders(), catalog()).text, {"# Ours.", "name: second # short"}));
}

TEST_F(Recipes, PatchFilesTravelWithTheRecipeAndNoOtherFileDoes)
{
    writeHere("repo/fix.patch", "--- a/x\r\n+++ b/x\r\n@@ -1 +1 @@\r\n-a\r\n+b");
    writeHere("repo/key", "PRIVATE KEY");
    const QByteArray text = "format: 1\nname: r\nbase: x\ncomponents: {ucx: {patches: [FILE]}}";
    const ListedRecipe patched =
        importRecipe(writeHere("repo/r.yaml", QByteArray(text).replace("FILE", "fix.patch")), {}, folders(), catalog());
    EXPECT_EQ(patched.recipe.components[0].patches, QStringList{"--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n"});
    const QByteArray forCrlfFile = "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\r\n+b\r\n";
    EXPECT_EQ(readPatchFile(writeHere("repo/crlf.patch", forCrlfFile)), forCrlfFile);
    const QString prying = writeHere("repo/r.yaml", QByteArray(text).replace("FILE", "key"));
    EXPECT_TRUE(
        mentions(errorOf([&] { loadRecipe(prying, folders(), catalog()).forBuilding(); }), {"key is not a patch"}));
}

TEST_F(Recipes, ASpackYamlGoesInAndOutWithoutLoss)
{
    const QString path = writeHere("solver/spack.yaml", R"(spack:
  specs: [hipblas@7.2.3 +rocm, "rocsolver %gcc"]
  view: /somewhere
  concretizer: {unify: when_possible}
  config: {install_tree: /opt/old, build_jobs: 4}
  packages:
    all: {prefer: ["amdgpu_target=gfx90a,gfx942", "build_type=Release"]}
    mpi: {require: openmpi}
)");
    const Recipe recipe = importRecipe(path, {}, folders(), catalog()).recipe;
    EXPECT_EQ(recipe.name, "spack-solver");
    EXPECT_EQ(recipe.targets, (QStringList{"gfx90a", "gfx942"}));
    const QString exported = exportSpackYaml(makePlan(recipe, catalog(), {}));
    const YamlValue spack = YamlValue::parse(exported, "exported")["spack"];
    EXPECT_EQ(spack["specs"].texts(), (QStringList{"hipblas@7.2.3 +rocm", "rocsolver %gcc"}));
    EXPECT_EQ(spack["packages"]["all"]["prefer"].texts(),
              (QStringList{"build_type=Release", "amdgpu_target=gfx90a,gfx942"}));
    EXPECT_EQ(spack["packages"]["mesa"]["prefer"].texts(), QStringList{"~llvm"});
    EXPECT_EQ(spack["config"]["install_tree"]["root"].text(), "/opt/software");
    EXPECT_TRUE(
        mentions(exported, {"view: /opt/rocm", "when_possible", "build_jobs: 4", "require: openmpi", "tag: v20"}));
    EXPECT_EQ(exportSpackYaml(makePlan(withSpackYaml(recipe, exported, "again"), catalog(), {})).size(),
              exported.size());
    EXPECT_TRUE(mentions(errorOf([] { withSpackYaml({}, "spack:\n  specs:\n  - matrix: [[a], [b]]", "s"); }),
                         {"line 3", "matrices"}));
    EXPECT_TRUE(mentions(errorOf([this] { exportSpackYaml(plan("")); }), {"does not take ROCm from Spack"}));
}

TEST_F(Recipes, AWorkflowPassesSecretsAndKeepsChecksAsText)
{
    const QString text =
        writeGitHubWorkflow(plan("secrets: [github-token]\ncheck: ['echo ${{ a }}: b', {run: x, gpu: true}]"));
    const std::vector<YamlValue> steps = YamlValue::parse(text, "workflow")["jobs"]["image"]["steps"].items();
    ASSERT_EQ(steps.size(), 3);
    EXPECT_TRUE(
        mentions(steps[1]["run"].text(), {"--secret id=github-token,env=ROCKYARD_GITHUB_TOKEN", "<test.Dockerfile"}));
    EXPECT_EQ(steps[1]["env"]["ROCKYARD_GITHUB_TOKEN"].text(), "${{ secrets.ROCKYARD_GITHUB_TOKEN }}");
    EXPECT_EQ(steps[2]["env"]["CHECK"].text(), "echo ${{ '${{' }} a }}: b\n");
}

} // namespace rockyard
