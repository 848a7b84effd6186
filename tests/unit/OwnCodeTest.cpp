#include "core/builds/DockerIgnore.h"
#include "core/builds/Repeats.h"
#include "core/model/Rocm.h"
#include "core/recipes/Export.h"
#include "core/recipes/OwnDockerfile.h"
#include "core/recipes/Review.h"
#include "core/recipes/Validation.h"
#include "tests/unit/Recipes.h"

namespace rockyard {

using OwnCode = Recipes;

TEST_F(OwnCode, TellsSourcesApart)
{
    for (const char* source :
         {"git@example.org:team/ops.git", "ssh://git@example.org:2222/ops", "work:ops", "git@h:/srv/ops"}) {
        EXPECT_TRUE(isSshSource(source)) << source;
    }
    for (const char* source :
         {"https://example.org/ops", "ssh://-oProxyCommand=x/y", "-o@h:x", "ext::sh", "file:///etc", "ops"}) {
        EXPECT_FALSE(isSshSource(source) || isLocalSource(source)) << source;
    }
    EXPECT_TRUE(mentions(errorOf([&] { read("components: {a: {kind: cmake, source: ./a, version: main}}"); }),
                         {"takes no version"}));
    EXPECT_EQ(
        plan("components: {a: {kind: cmake, source: 'git@h:a'}}\nmirrors: {'git@h:': 'https://m/'}").find("a")->source,
        "https://m/a");
}

TEST_F(OwnCode, TheReviewNamesEveryPathAndExportsRefuseThem)
{
    writeHere("p/requirements.txt", "rich\r\n-r ../more.txt\r\n");
    const QString more = writeHere("more.txt", "six\n");
    const QString file = writeHere("p/r.yaml", "format: 1\nname: r\nbase: {dockerfile: d/Dockerfile, context: ctx}\n"
                                               "components: {a: {kind: cmake, source: ~/.ssh}}\n"
                                               "requirements: [requirements.txt]\ncopy: {../key: /key}\n");
    const Recipe recipe = loadRecipe(file, folders(), catalog()).forBuilding();
    const QString review = describeForReview(recipe);
    EXPECT_TRUE(mentions(review, {"/p/d/Dockerfile", "/p/ctx", "/.ssh", "/p/requirements.txt", "/key"}));
    EXPECT_TRUE(review.contains(more));
    const Plan planned = makePlan(recipe, catalog(), {});
    EXPECT_EQ(renderDockerfile(planned, planned.unpinnedLock()).context["steps/requirements-2.txt"],
              "rich\n-r requirements-1.txt\n");
    EXPECT_TRUE(mentions(errorOf([&] { writeGitHubWorkflow(planned); }), {"can't include", "/.ssh"}));
    const Job fromAHost{.build = {.recipeText = writeRecipe(recipe)}};
    EXPECT_TRUE(mentions(errorOf([&] { repeatOf(fromAHost, folders()); }), {"from another computer"}));
}

TEST_F(OwnCode, NvidiasTargetsServeOnlyYourOwnComponents)
{
    EXPECT_EQ(targetVariables({"sm_90", "sm_100a"}), (TextMap{{"CUDAARCHS", "90;100a"},
                                                              {"CMAKE_CUDA_ARCHITECTURES", "90;100a"},
                                                              {"TORCH_CUDA_ARCH_LIST", "9.0;10.0a"}}));
    EXPECT_TRUE(mentions(render("targets: [sm_90]\ncomponents: {a: {kind: cmake, source: ./a}}"), {"CUDAARCHS=90"}));
    EXPECT_TRUE(
        mentions(errorOf([&] { plan("targets: [sm_90]\ncomponents: {llama-cpp: {}}"); }), {"sm_90 is NVIDIA's"}));
}

TEST_F(OwnCode, ReadsTheStagesThatATargetNeeds)
{
    const QString text =
        "ARG V=1\nFROM private/unused AS other\nRUN no\nFROM tool:${V} AS Tool\nRUN <<END\nFROM nothing\nEND\n"
        "from debian:12 as dev\nCOPY --from=tool \\\n# why\n /a /a\nCOPY --from=extra:2 /b /b\nFROM late\n";
    const OwnDockerfile own = readOwnDockerfile(text, {.target = "dev", .args = {{"V", "7"}}});
    EXPECT_EQ(own.images, (QStringList{"tool:7", "extra:2", "debian:12"}));
    ASSERT_EQ(own.steps.size(), 3U);
    EXPECT_EQ(own.steps[1].title, "COPY --from=tool /a /a");
    EXPECT_TRUE(mentions(errorOf([&] { readOwnDockerfile(text, {.target = "dve"}); }), {"no stage 'dve'"}));
}

TEST_F(OwnCode, AContextHonoursDockerignore)
{
    for (const char* path : {"a.log", "src/b.log", "src/c.pyc", "data/big", "data/keep/x", ".env", "main.c"}) {
        writeHere(QString("c/") + path, "x");
    }
    const QString root = folders().data + "/c";
    ensureFolder(root + "/empty");
    const ContextContent content =
        listContext(root.toStdString(), "# no\n*.log\n**/*.py[cd]\n/data/\n! data/keep\n./.env \n", {});
    EXPECT_EQ(content.files, (Paths{"data/keep/x", "main.c", "src/b.log"}));
    EXPECT_EQ(content.emptyFolders, Paths{"empty"});
}

} // namespace rockyard
