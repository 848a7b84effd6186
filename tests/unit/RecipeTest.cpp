#include "core/builds/Pinning.h"
#include "core/recipes/Dockerfile.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/RecipeLibrary.h"
#include "tests/gtest/Matchers.h"

#include <QRandomGenerator>

namespace rockyard {

class Recipes : public testing::Test {
protected:
    Folders folders() const { return {m_home.path(), m_home.path(), m_home.path()}; }
    Recipe read(const QString& lines) const
    {
        return readRecipe("format: 1\nname: test\nbase: debian:12\n" + lines, "r.yaml", Catalog::load(folders()));
    }
    Plan plan(const QString& lines) const { return makePlan(read(lines), Catalog::load(folders()), {"gfx942"}); }
    QString render(const QString& lines) const
    {
        return renderDockerfile(plan(lines), plan(lines).unpinnedLock()).text;
    }
    void addUserFile(const QString& kind, const QString& name, const QByteArray& lines) const
    {
        ensureFolder(m_home.filePath(kind));
        writeFile(m_home.filePath(kind + '/' + name + ".yaml"), "format: 1\nname: " + name.toUtf8() + '\n' + lines);
    }

private:
    QTemporaryDir m_home;
};

TEST_F(Recipes, ReadsEveryKey)
{
    const Recipe recipe = read(R"(rocm: {from: base}
targets: [gfx942]
components:
  ucx: 1.10
  my-ops: {kind: python-git, source: "https://example.org/ops.git", version: main, env: {MAX_JOBS: 4}}
apt: [htop]
pip: rich>=13
env: {FLAG: on}
secrets: []
run: ["echo one"]
check:
  - python3 -c 'import my_ops'
  - {run: rocminfo, gpu: true}
launch: {workspace: ~/work, ports: [8888], debug: true, rdma: false}
)");
    const Recipe expected{
        "test",
        {},
        "debian:12",
        {"gfx942"},
        {{"ucx", {}, "1.10"}, {"my-ops", "python-git", "main", "https://example.org/ops.git", {}, {{"MAX_JOBS", "4"}}}},
        {"htop"},
        {"rich>=13"},
        {{"FLAG", "on"}},
        {"echo one"},
        {{"python3 -c 'import my_ops'"}, {"rocminfo", true}},
        {"~/work", {8888}, true, false}};
    EXPECT_EQ(writeRecipe(recipe), writeRecipe(expected));
    EXPECT_TRUE(readRecipe(writeRecipe(recipe), "copy", Catalog::load(folders())) == expected);
}

TEST_F(Recipes, FaultsNameTheirLineAndTheWayOut)
{
    const std::vector<std::pair<QString, QStringList>> cases{
        {"compnents: {}", {"r.yaml, line 4", "'compnents'", "Did you mean 'components'?"}},
        {"components:\n  uxc: 1.0", {"line 5", "Did you mean 'ucx'?"}},
        {"components:\n  ucx:\n    verison: 1", {"line 6", "Did you mean 'version'?"}},
        {"components:\n  ucx: {options: {configur: x}}", {"line 5", "Did you mean 'configure'?"}},
        {"components:\n  mine: {kind: python-git}", {"line 5", "has no source"}},
        {"components:\n  mine: {kind: python}", {"line 5", "not a kind", "python-git"}},
        {"components:\n  ucx: --upload-pack=x", {"line 5", "not a branch"}},
        {"components:\n  ucx: {source: /srv/ucx}", {"line 5", "https://"}},
        {"components:\n  hip: '6.0'", {"line 5", "takes no version"}},
        {"components: [ucx]", {"line 4", "'name: value'"}},
        {"name: again", {"line 4", "given twice"}},
        {"targets: [MI300X]", {"line 4", "gfx942"}},
        {"apt: [\"htop; reboot\"]", {"line 4", "not an apt package"}},
        {R"(env: {A: "x\nRUN y"})", {"line 4", "line break"}},
        {"run:\n  - echo a: b", {"line 5", "in quotes"}},
        {"launch: {ports: [70000]}", {"line 4", "1 to 65535"}},
        {"launch: {debug: maybe}", {"line 4", "true or false"}},
        {"secrets: [token]", {"line 4", "does not support secrets"}},
        {"rocm: {from: wheels}", {"line 4", "from: base"}},
        {"apt: [a\npip: b", {"not valid YAML", "brackets"}},
        {"apt:\u00a0[htop]", {"line 4", "non-breaking space"}},
        {"```", {"line 4", "Markdown fence"}},
        {"---\nname: other", {"line 5", "second YAML document"}},
        {"run: &loop [*loop]", {"20,000 values"}},
    };
    for (const auto& fault : cases) {
        EXPECT_TRUE(mentions(errorOf([&] { read(fault.first); }), fault.second)) << fault.first.toStdString();
    }
    const auto whole = [this](const QString& text) {
        return errorOf([&] { readRecipe(text, "r", Catalog::load(folders())); });
    };
    EXPECT_TRUE(mentions(whole(""), {"holds no keys"}));
    EXPECT_TRUE(mentions(whole("format: 1\nname: a"), {"'base' is missing"}));
    EXPECT_TRUE(mentions(whole("format: 2\nfuture: 1"), {"Update Rockyard"}));
    EXPECT_TRUE(mentions(whole("format: 1\nname: a\nbase: \"a\\nRUN b\""), {"line 3", "not an image name"}));
}

TEST_F(Recipes, CredentialsAreRefusedWithoutBeingRepeated)
{
    for (const char* lines :
         {"components: {ucx: {source: 'https://me:hunter2@example.org/x'}}",
          "pip: ['git+https://hunter2@example.org/x']", "env: {INDEX: 'https://me:hunter2@example.org'}",
          "run: ['curl https://me:hunter2@example.org']"}) {
        const QString message = errorOf([&] { read(lines); });
        EXPECT_TRUE(mentions(message, {"credentials"}));
        EXPECT_FALSE(message.contains("hunter2"));
    }
}

TEST_F(Recipes, AnyTextSurvivesWritingAndReading)
{
    const QStringList pieces{"'", "\"", "\\", ": ", "#", "- ", "{", "&a", "*a", "null", "1.10", "\n", "é", " ", "~"};
    const Catalog catalog = Catalog::load(folders());
    QRandomGenerator random(2);
    for (int round = 0; round < 200; ++round) {
        QString text;
        for (int length = random.bounded(1, 6); length > 0; --length) {
            text += pieces[random.bounded(pieces.size())];
        }
        const Recipe recipe{.name = "null",
                            .description = text,
                            .base = "a",
                            .env = {{"null", text.simplified()}},
                            .checks = {{text}, {text, true, text}}};
        EXPECT_TRUE(readRecipe(writeRecipe(recipe), "copy", catalog) == recipe) << writeRecipe(recipe).toStdString();
    }
}

TEST_F(Recipes, WhatAComponentNeedsIsAddedWithItsReason)
{
    const Plan planned = plan("components: {ucx: }");
    ASSERT_EQ(planned.components.size(), 2);
    EXPECT_EQ(planned.components[0].name, "hip");
    EXPECT_TRUE(mentions(planned.components[0].addedBecause, {"Added for ucx"}));
    EXPECT_EQ(planned.components[1].version, "1.18.0");
    EXPECT_EQ(plan("components: {ucx: , hip: }").components[0].addedBecause, "");
}

TEST_F(Recipes, TargetsDefaultToTheHosts)
{
    EXPECT_TRUE(mentions(render("components: {ucx: }"), {R"(PYTORCH_ROCM_ARCH="gfx942")"}));
    EXPECT_TRUE(mentions(render("components: {ucx: }\ntargets: [gfx90a, gfx950]"), {R"(GPU_TARGETS="gfx90a;gfx950")"}));
}

TEST_F(Recipes, ChangingOneComponentLeavesTheOtherStagesAlone)
{
    const QString lines = "components: {ucx: , ops: {kind: python-git, source: 'git://h/ops', version: %1}}";
    const QStringList before = render(lines.arg("one")).split("\n\n");
    const QStringList after = render(lines.arg("two")).split("\n\n");
    ASSERT_EQ(before.size(), after.size());
    for (qsizetype stage = 0; stage < before.size(); ++stage) {
        EXPECT_EQ(before[stage] != after[stage], before[stage].contains("AS build-ops")) << stage;
    }
}

TEST_F(Recipes, AReleaseIsFetchedByItsTagAndAnArchiveAsItIs)
{
    EXPECT_TRUE(mentions(render("components: {ucx: 1.13.1}"), {"git checkout -q v1.13.1", "submodule update"}));
    const QString archive = render("components: {ucx: {source: 'https://h/u.tar.gz?a=$b'}}");
    EXPECT_TRUE(mentions(archive, {R"(ADD "https://h/u.tar.gz?a=\$b")"}));
    EXPECT_FALSE(archive.contains("git clone"));
}

TEST_F(Recipes, OnlyNetworkSettingsReachEveryStage)
{
    const QString text = render("env: {https_proxy: p, PIP_INDEX_URL: i, OTHER: o}");
    EXPECT_TRUE(mentions(text.section("AS image", 0, 0), {"https_proxy=", "PIP_INDEX_URL="}));
    EXPECT_GT(text.indexOf("OTHER="), text.indexOf("AS image"));
}

TEST_F(Recipes, OptionsStayText)
{
    EXPECT_TRUE(mentions(render(R"(components: {ucx: {options: {configure: "--a $(id) {{name}}"}}})"),
                         {"--a '$(id)' '{{name}}'"}));
}

TEST_F(Recipes, ALockCoversOnlyTheRecipeItWasMadeFrom)
{
    Lock lock = plan("components: {ucx: master}").unpinnedLock();
    lock.components[1].commit = QString(40, 'a');
    EXPECT_TRUE(replayLock(plan("components: {ucx: master}"), Lock::fromJson(lock.toJson(), "l")) == lock);
    EXPECT_TRUE(
        mentions(errorOf([&] { replayLock(plan("components: {ucx: other}"), lock); }), {"does not cover ucx other"}));
    EXPECT_TRUE(mentions(errorOf([] { Lock::fromJson({}, "l.json"); }), {"l.json is not a lock"}));
}

TEST_F(Recipes, UsersCatalogueEntriesBuildOnEachOther)
{
    addUserFile("catalog", "mpi", "source: git://h/mpi\nneeds: {ucx: it sends through UCX}\nbuild: [make]");
    const QString stage = render("components: {mpi: }").section("AS build-mpi", 1).section("\n\n", 0, 0);
    EXPECT_TRUE(mentions(stage, {"COPY --from=build-ucx", "git://h/mpi"}));
    addUserFile("catalog", "hip", "needs: {mpi: in a circle}");
    EXPECT_TRUE(mentions(errorOf([this] { plan("components: {mpi: }"); }), {"mpi → ucx → hip → mpi"}));
}

TEST_F(Recipes, OneBrokenFileHidesNoOtherRecipe)
{
    addUserFile("recipes", "broken", "bsae: x");
    addUserFile("recipes", "mine", "base: x");
    const Catalog catalog = Catalog::load(folders());
    const RecipeListing listing = listRecipes(folders(), catalog);
    EXPECT_TRUE(listing.recipes.contains("mine") && listing.recipes.contains(starterRecipeName));
    EXPECT_EQ(listing.problems.size(), 1);
    EXPECT_TRUE(mentions(errorOf([&] { loadRecipe("broken", folders(), catalog); }), {"line 3", "'base'"}));
    EXPECT_TRUE(
        mentions(errorOf([&] { loadRecipe("hip-startr", folders(), catalog); }), {"Did you mean 'hip-starter'?"}));
}

} // namespace rockyard
