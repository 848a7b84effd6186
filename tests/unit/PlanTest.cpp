#include "core/builds/Pinning.h"
#include "tests/unit/Recipes.h"

#include <QRandomGenerator>

namespace rockyard {
namespace {

QStringList componentNames(const Plan& plan)
{
    QStringList names;
    std::ranges::transform(plan.components, std::back_inserter(names), &PlannedComponent::name);
    return names;
}

/// Just what the recipe names and what that needs, once each, after their needs, and with a reason where added.
void expectSoundPlan(const Plan& plan)
{
    const QStringList names = componentNames(plan);
    SCOPED_TRACE(names.join(' ').toStdString());
    QStringList wanted = plan.recipe.rocm.kind.isEmpty() ? QStringList() : QStringList{rocmComponentName};
    std::ranges::transform(plan.recipe.components, std::back_inserter(wanted), &ComponentChoice::name);
    const QStringList chosen = wanted;
    for (const PlannedComponent& component : plan.components) {
        wanted << component.entry.needs.keys();
        EXPECT_EQ(component.addedBecause.isEmpty(), chosen.contains(component.name));
        for (const QString& earlier : component.entry.needs.keys() + component.entry.after) {
            EXPECT_LT(names.indexOf(earlier), names.indexOf(component.name));
        }
    }
    wanted.removeDuplicates();
    EXPECT_TRUE(std::ranges::is_permutation(wanted, names));

    QStringList stages;
    static const QRegularExpression stageUse(R"(^FROM \S+ AS (\S+)|^COPY --from=(\S+))",
                                             QRegularExpression::MultilineOption);
    const QString text = renderDockerfile(plan, plan.unpinnedLock()).text;
    for (const QRegularExpressionMatch& match : stageUse.globalMatch(text)) {
        EXPECT_EQ(stages.contains(match.captured(match.lastCapturedIndex())), match.hasCaptured(2));
        stages << match.captured(1);
    }
}

} // namespace

TEST_F(Recipes, AnyChoiceFromTheCatalogueGivesASoundPlan)
{
    const std::vector<const CatalogEntry*> entries = catalog().entries(CatalogEntry::Role::Component);
    const QStringList origins{"", "wheels", "tarball", "apt", "therock", "spack"};
    QRandomGenerator random(7);
    for (int round = 0; round < 60; ++round) {
        Recipe recipe{.name = "r", .base = "b", .rocm = {rocmComponentName, origins[round % origins.size()]}};
        for (const CatalogEntry* entry : entries) {
            if (random.bounded(5) == 0) {
                recipe.components.push_back({entry->name});
            }
        }
        std::shuffle(recipe.components.begin(), recipe.components.end(), random);
        expectSoundPlan(resolveRecipe(recipe, catalog(), {{"gfx942", "gfx950"}}));
    }
}

TEST_F(Recipes, AnyGraphOfNeedsIsOrderedOrNamedAsACircle)
{
    constexpr int count = 6;
    QRandomGenerator random(11);
    int circles = 0;
    for (int round = 0; round < 24; ++round) {
        std::array<std::array<bool, count>, count> reaches{};
        for (int from = 0; from < count; ++from) {
            QString needs;
            for (int to = 0; to < count; ++to) {
                reaches.at(from).at(to) = random.bounded(to > from ? 3 : 14) == 0;
                needs += reaches.at(from).at(to) ? QString("n%1: so, ").arg(to) : QString();
            }
            writeHere(QString("catalog/n%1.yaml").arg(from),
                      QString("{format: 1, name: n%1, build: [make], needs: {%2}}").arg(from).arg(needs).toUtf8());
        }
        for (int step = 0; step < count * count * count; ++step) {
            const auto [through, from, to] = std::array{step / count / count, step / count % count, step % count};
            reaches.at(from).at(to) |= reaches.at(from).at(through) && reaches.at(through).at(to);
        }
        bool circular = false;
        for (int node = 0; node < count; ++node) {
            circular = circular || ((node == 0 || reaches[0].at(node)) && reaches.at(node).at(node));
        }
        const QString error =
            errorOf([this] { expectSoundPlan(makePlan({"r", {}, "b", {}, {{"n0"}}}, Catalog::load(folders()), {})); });
        EXPECT_EQ(error.contains("need each other: n0 → "), circular) << error.toStdString();
        circles += circular ? 1 : 0;
    }
    EXPECT_TRUE(circles > 3 && circles < 21) << circles;
}

TEST_F(Recipes, WhatAComponentNeedsIsAddedWithItsReason)
{
    const Plan planned = plan("components: {openmpi: }");
    ASSERT_EQ(componentNames(planned), (QStringList{"hip", "ucx", "openmpi"}));
    EXPECT_TRUE(mentions(planned.components[0].addedBecause, {"Added for ucx"}));
    EXPECT_EQ(planned.components[1].version, "1.18.0");
    EXPECT_EQ(plan("components: {ucx: , hip: }").components[0].addedBecause, "");
}

TEST_F(Recipes, ConflictsAreExplainedBeforeAnythingRuns)
{
    const QString slim = "rocm/dev-ubuntu-24.04:7.2.4";
    const auto conflict = [this](const QString& lines, const QString& base = "b") {
        return errorOf([&] { plan(lines, base); });
    };
    EXPECT_TRUE(mentions(
        conflict("components: {aiter: , triton: 3.5.0, pytorch: {version: release/2.9, options: {from: source}}}"),
        {"Triton 3.6"}));
    EXPECT_EQ(conflict("components: {aiter: v0.1.20, flydsl: }"), "");
    EXPECT_TRUE(
        mentions(conflict("components: {aiter: }\ntargets: [gfx908, gfx942]"), {"aiter does not support gfx908."}));
    EXPECT_TRUE(mentions(conflict("components: {pytorch: {options: {from: source}}}", slim),
                         {"math libraries", slim + " lacks"}));
    EXPECT_TRUE(mentions(conflict("components: {pytorch: 2.13.0}"), {"would have no effect"}));
    EXPECT_TRUE(mentions(conflict("rocm: {from: wheels}", slim), {"a ROCm of its own"}));
    EXPECT_TRUE(mentions(conflict("components: {flydsl: {patches: ['https://h/p']}}"), {"could be patched"}));
    EXPECT_TRUE(
        mentions(errorOf([this] { makePlan(read("components: {aiter: }"), catalog(), {}); }), {"none are named"}));
    const Surroundings inspected{{"gfx942"}, BaseFacts{.id = "1", .features = {"hip", "math"}}};
    EXPECT_EQ(errorOf([&] {
                  makePlan(read("components: {pytorch: {options: {from: source}}}", slim), catalog(), inspected);
              }),
              "");
}

TEST_F(Recipes, TheSmallestBaseThatServesIsSuggested)
{
    const auto suggested = [this](const QString& lines) {
        return suggestBase(read(lines), catalog()).value_or(BaseFacts()).image;
    };
    EXPECT_EQ(suggested("components: {perftest: }"), "rocm/dev-ubuntu-24.04:7.2.4");
    EXPECT_TRUE(suggested("components: {pytorch: {options: {from: source}}}").endsWith("-full"));
    EXPECT_TRUE(suggested("components: {aiter: }").startsWith("rocm/pytorch:"));
    EXPECT_EQ(suggested("rocm: {from: wheels}\ncomponents: {aiter: }"), "ubuntu:24.04");
}

TEST_F(Recipes, EveryStarterPlansAndEveryEntryIsDocumentedWithItsProof)
{
    const RecipeListing listing = listRecipes(folders(), catalog());
    EXPECT_TRUE(listing.problems.empty());
    const QString manual = readTextFile(ROCKYARD_SOURCES "/docs/catalog.md");
    for (const auto& [name, listed] : listing.recipes) {
        expectSoundPlan(makePlan(listed.recipe, catalog(), {{"gfx942"}}));
        EXPECT_TRUE(mentions(manual, {'`' + name + '`'}));
    }
    for (const auto role : {CatalogEntry::Role::Component, CatalogEntry::Role::Kind, CatalogEntry::Role::Rocm}) {
        for (const CatalogEntry* entry : catalog().entries(role)) {
            const QString row = manual.section(QString("\n| [`%1`](").arg(entry->name), 1).section('\n', 0, 0);
            SCOPED_TRACE(entry->name.toStdString());
            const TextMap proofs{{"real", "| Real"}, {"stand-in", "| Mock"}, {"read", "| Read"}};
            EXPECT_TRUE(proofs.contains(entry->verified) && mentions(row, {proofs[entry->verified]}));
            EXPECT_TRUE(!entry->docs.isEmpty() || entry->name == "script");
            EXPECT_TRUE(!entry->readAgainst.empty() || role == CatalogEntry::Role::Kind);
        }
    }
}

TEST_F(Recipes, EveryEntryChecksWhatItInstallsAndEditsNothingSilently)
{
    static const QRegularExpression silentEdit(R"(\b(sed|perl)( -\w+)* (-\w*i|--in-place))");
    for (const auto role : {CatalogEntry::Role::Component, CatalogEntry::Role::Rocm}) {
        for (const CatalogEntry* entry : catalog().entries(role)) {
            SCOPED_TRACE(entry->name.toStdString());
            EXPECT_TRUE(entry->buildOnly || !entry->checks.empty());
            EXPECT_FALSE(readTextFile(":/catalog/" + entry->name + ".yaml").contains(silentEdit));
        }
    }
}

TEST_F(Recipes, APinnedVersionReachesTheComponentsThatFollowIt)
{
    const Plan pinned = makePlan(read("components: {aiter: , flydsl: {options: {from: source}}}", "b"), catalog(),
                                 {.hostTargets = {"gfx942"}, .versions = {{"flydsl", "0.9.9"}}});
    EXPECT_EQ(pinned.require("flydsl").version, "0.9.9");
    EXPECT_EQ(pinned.require("flydsl-llvm-pin").version, "0.9.9");
}

TEST_F(Recipes, ALockOutlastsChangesToTheCatalogue)
{
    addUserFile("catalog", "tool", "versions: ['1']\ninstall: ['get {{version}}']");
    const Recipe recipe = read("components: {tool: }");
    const Lock lock = makePlan(recipe, catalog(), {{"gfx942"}}).unpinnedLock();
    addUserFile("catalog", "extra", "install: [get]");
    addUserFile("catalog", "tool", "versions: ['2']\nneeds: {extra: it helps}\ninstall: ['get {{version}}']");
    const PinnedPlan again = replayLock(recipe, catalog(), {}, lock);
    EXPECT_EQ(again.plan.require("tool").version, "1");
    EXPECT_TRUE(mentions(again.plan.notes().join(' '), {"The lock file lacks extra"}));
}

TEST_F(Recipes, TargetsReachEachToolInItsSpelling)
{
    EXPECT_TRUE(mentions(render("components: {ucx: }"), {"PYTORCH_ROCM_ARCH=gfx942"}));
    EXPECT_TRUE(mentions(render("run: [make]"), {"GPU_ARCHS=gfx942"}));
    addUserFile("catalog", "tool",
                "build: ['t {{targets}} {{targets.commas}} {{targets.devices}} {{families}} {{family}}']");
    EXPECT_TRUE(mentions(render("components: {tool: }\ntargets: [gfx1100, gfx1101]"),
                         {"GPU_TARGETS='gfx1100;gfx1101'",
                          "t gfx1100 gfx1101 gfx1100,gfx1101 device-gfx1100,device-gfx1101 gfx110X-all gfx110X-all"}));
    EXPECT_TRUE(mentions(render("components: {tool: }\ntargets: [gfx942, gfx1151]"),
                         {R"('gfx94X-dcgpu;gfx115X-all'\'' multiarch)"}));
    const HostFacts desktop{.gpus = {{.target = "gfx1036", .isApu = true}, {.target = "gfx1100"}}};
    EXPECT_EQ(desktop.buildTargets(), QStringList{"gfx1100"});
}

TEST_F(Recipes, ChangingOneComponentRecompilesItAndWhatNeedsIt)
{
    const auto keys = [this](const QString& ucx, const QString& more = {}) {
        const Plan planned = plan("components: {openmpi: , perftest: , ucx: " + ucx + "}\n" + more);
        return renderDockerfile(planned, planned.unpinnedLock()).stageKeys;
    };
    EXPECT_NE(keys("one")["ucx"], keys("two")["ucx"]);
    EXPECT_NE(keys("one")["openmpi"], keys("two")["openmpi"]);
    EXPECT_EQ(keys("one")["perftest"], keys("two")["perftest"]);
    EXPECT_EQ(keys("one"), keys("one", "pip: [rich]\nenv: {A: b}\nrun: [make]"));
}

TEST_F(Recipes, ACompiledRocmLeavesOnlyItsResultInTheFoundation)
{
    const QString text = render("rocm: {from: therock, options: {components: [SOLVER]}}\ncomponents: {ucx: }");
    EXPECT_TRUE(mentions(text, {"FROM foundation-1 AS build-rocm", "FROM foundation-1 AS foundation\n",
                                "FROM foundation AS build-ucx"}));
    EXPECT_TRUE(
        mentions(plan("rocm: {from: therock, options: {components: [SOLVER]}}").components[0].options["components"],
                 {"BLAS", "COMPILER"}));
}

TEST_F(Recipes, AReleaseIsFetchedByItsTagAndAnArchiveAsItIs)
{
    EXPECT_TRUE(mentions(render("components: {ucx: 1.13.1}"), {"ucx.git v1.13.1 --submodules"}));
    const QString archive = render("components: {ucx: {source: 'https://h/u.tar.gz?a=$b'}}");
    EXPECT_TRUE(mentions(archive, {R"(ADD "https://h/u.tar.gz?a=\$b")"}));
    EXPECT_FALSE(archive.contains("fetch-git"));
}

TEST_F(Recipes, OnlyABuildersOwnRenderingHasItsMounts)
{
    const QString lines = "components: {ucx: }";
    EXPECT_FALSE(render(lines).contains("--mount"));
    EXPECT_FALSE(render(lines, {Builder::DockerLegacy}).contains("--mount"));
    EXPECT_TRUE(mentions(render(lines, {Builder::Podman}), {"--mount=type=cache"}));
}

TEST_F(Recipes, AnOnlySecretServesUnnamedOnlyOnOneServerAndNeverOverPlainHttp)
{
    const auto secrets = [this](const QString& first, const QString& second) {
        const Plan both =
            plan(QString("secrets: [token]\ncomponents: {a: {kind: python-git, %1}, b: {kind: python-git, %2}}")
                     .arg(first, second));
        return both.require("a").secret + '|' + both.require("b").secret;
    };
    const QString ours = "source: 'https://ours.example/a'";
    const QString strangers = "source: 'https://stranger.example/b'";
    EXPECT_EQ(secrets(ours, "source: 'https://ours.example/b'"), "token|token");
    EXPECT_EQ(secrets(ours, strangers), "|");
    EXPECT_EQ(secrets(ours + ", secret: token", strangers), "token|");
    EXPECT_EQ(secrets(ours, "source: 'http://ours.example/b'"), "token|");
    EXPECT_TRUE(mentions(errorOf([&] { secrets(ours, "source: 'http://127.0.0.1.example/b', secret: token"); }),
                         {"unencrypted"}));
}

TEST_F(Recipes, ASecretGoesOnlyToTheServerOfItsComponent)
{
    const Plan planned = plan("secrets: [token]\ncomponents: {aiter: , ucx: {source: 'https://ours.example/ucx'}}");
    const Dockerfile dockerfile = renderDockerfile(planned, planned.unpinnedLock());
    EXPECT_EQ(dockerfile.text.count("id=token"), 1);
    EXPECT_TRUE(mentions(dockerfile.text.section("# Fetching ucx\n", 1).section("\n#", 0, 0), {"id=token"}));
    EXPECT_EQ(dockerfile.text.count("use-secret credential"), 1);
    EXPECT_TRUE(mentions(dockerfile.text, {"use-secret credential.https://ours.example.helper token"}));
}

TEST_F(Recipes, OnlyNetworkSettingsReachEveryStage)
{
    const QString text =
        render("env: {https_proxy: p, PIP_INDEX_URL: i, OTHER: o, LD_LIBRARY_PATH: '/x:$LD_LIBRARY_PATH'}");
    EXPECT_TRUE(mentions(text.section("AS image", 0, 0), {"https_proxy=", "PIP_INDEX_URL="}));
    EXPECT_TRUE(mentions(text.section("AS image", 1), {"OTHER=", "/x${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"}));
}

TEST_F(Recipes, TheLongestMirrorWinsAndIsAppliedOnce)
{
    const Plan planned = plan("mirrors: {'https://': 'https://proxy/', 'https://github.com/': "
                              "'https://git.example/'}\ncomponents: {openmpi: }");
    EXPECT_EQ(planned.require("ucx").source, "https://git.example/openucx/ucx.git");
    EXPECT_EQ(planned.require("openmpi").source.count("proxy"), 1);
}

TEST_F(Recipes, OptionsStayText)
{
    EXPECT_TRUE(mentions(render(R"(components: {ucx: {options: {configure: "--a $(id) {{name}}"}}})"),
                         {"--a '$(id)' '{{name}}'"}));
    EXPECT_TRUE(
        mentions(errorOf([this] {
                     render(R"(components: {a: {kind: cmake, source: "git://h/a", options: {prefix: "/a\nRUN b"}}})");
                 }),
                 {"line break"}));
}

TEST_F(Recipes, ALockCoversOnlyTheRecipeItWasMadeFrom)
{
    Lock lock = plan("components: {ucx: master}").unpinnedLock();
    lock.components[1].commit = QString(40, 'a');
    lock.packages = {{"pip:rich", "13"}};
    const auto replay = [&](const QString& lines) {
        return replayLock(read(lines), catalog(), {}, Lock::fromText(lock.toText(), "l"));
    };
    EXPECT_TRUE(replay("components: {ucx: master}").lock == lock);
    EXPECT_TRUE(mentions(errorOf([&] { replay("components: {ucx: other}"); }), {"does not cover ucx other"}));
    EXPECT_TRUE(mentions(errorOf([&] { replay("components: {ucx: master}\ntargets: [gfx950]"); }),
                         {"for the GPU targets 'gfx942'"}));
    EXPECT_TRUE(mentions(errorOf([] { Lock::fromText({}, "l.json"); }), {"l.json is not a lock"}));

    lock = {"test", "debian:12", {"gfx942"}, {{"rocm", "latest", {}, {}, "10.3.0a20261111"}}};
    EXPECT_EQ(replay("rocm: {from: wheels, version: latest}").plan.rocmVersion(), "10.3.0a20261111");
}

TEST_F(Recipes, UsersEntriesBuildOnTheCatalogueAndTheirFaultsHaveALine)
{
    addUserFile("catalog", "solver", "extends: cmake\nsource: git://h/solver\nneeds: {ucx: it sends through UCX}");
    const QString stage = render("components: {solver: }").section("AS build-solver", 1).section("\n\n", 0, 0);
    EXPECT_TRUE(mentions(stage, {"COPY --from=build-ucx", "git://h/solver"}));
    EXPECT_TRUE(
        mentions(render("components: {solver: }").section("# ---- steps/solver.build.sh", 1), {"cmake --build"}));
    addUserFile("catalog", "hip", "needs: {solver: in a circle}");
    EXPECT_TRUE(mentions(errorOf([this] { plan("components: {solver: }"); }), {"solver → ucx → hip → solver"}));
    EXPECT_TRUE(mentions(errorOf([this] { addUserFile("catalog", "hip", "extends: make"); }),
                         {"line 3", "Did you mean 'cmake'?"}));
    EXPECT_TRUE(mentions(errorOf([this] { addUserFile("catalog", "hip", "variants:\n- when: {rocm: x}"); }),
                         {"line 4", "rocm.from"}));
}

TEST_F(Recipes, AnEditableComponentKeepsItsCheckoutAndGetsAWorkspace)
{
    const QString lines = "components: {ucx: {editable: true}}";
    EXPECT_EQ(readRecipe(writeRecipe(read(lines)), "r.yaml", catalog()), read(lines));
    EXPECT_TRUE(mentions(render(lines), {"COPY --from=build-ucx /checkout /opt/rockyard/editable/ucx", "~/work/test"}));
    EXPECT_FALSE(render(lines + "\nlaunch: {workspace: /w}").contains("~/work"));
    EXPECT_TRUE(mentions(errorOf([this] { plan("components: {hip: {editable: true}}"); }), {"hip has no checkout"}));
}

} // namespace rockyard
