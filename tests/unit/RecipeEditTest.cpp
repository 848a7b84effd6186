#include "core/recipes/RecipeEdit.h"

#include "core/recipes/Validation.h"
#include "tests/unit/Recipes.h"

#include <QRandomGenerator>

namespace rockyard {

class RecipeEdits : public Recipes {
protected:
    using Edit = std::function<void(Recipe&)>;

    QString editedText(const QString& text, const Edit& edit) const
    {
        Recipe recipe = readRecipe(text, "r.yaml", catalog());
        edit(recipe);
        const QString result = editRecipeText(text, recipe, catalog());
        EXPECT_TRUE(readRecipe(result, "edited", catalog()) == recipe) << result.toStdString();
        return result;
    }
    /// Takes and gives the lines after the required keys.
    QString edited(const QString& lines, const Edit& edit) const
    {
        const QString head = "# Größe 🪨\nformat: 1\nname: test\nbase: debian:12\n";
        const QString result = editedText(head + lines, edit);
        EXPECT_TRUE(result.startsWith(head)) << result.toStdString();
        return result.mid(head.size());
    }
    static Edit tick(const QString& name, const QString& version = {})
    {
        return [=](Recipe& recipe) { recipe.components.push_back({name, {}, version}); };
    }
    static Edit untick(int index)
    {
        return [=](Recipe& recipe) { recipe.components.erase(recipe.components.begin() + index); };
    }
    static Edit setVersion(const QString& version)
    {
        return [=](Recipe& recipe) { recipe.components.front().version = version; };
    }
    static Edit setApt(const QStringList& packages)
    {
        return [=](Recipe& recipe) { recipe.apt = packages; };
    }
};

TEST_F(RecipeEdits, TickingAddsALine)
{
    EXPECT_EQ(edited("components:\n    hip:  # a\n\n# b\napt: [xx]\n", tick("jax")),
              "components:\n    hip:  # a\n    jax:\n\n# b\napt: [xx]\n");
    EXPECT_EQ(edited("\n# b\napt:\n    - xx\n", tick("ucx", "1.10")),
              "components:\n    ucx: \"1.10\"\n\n# b\napt:\n    - xx\n");
    EXPECT_EQ(edited("components: # none\n", tick("jax")), "components: # none\n  jax:\n");
    EXPECT_EQ(edited("components: { hip } # a", tick("jax")), "components: { hip, jax: {} } # a");
    EXPECT_EQ(edited("components: {}\n", tick("aiter", "main")), "components: {aiter: main}\n");
}

TEST_F(RecipeEdits, UntickingTakesOnlyItsOwnLines)
{
    const QString lines = "components:\n  # a\n  ucx: # b\n    version: 1.18.0\n\n  # c\n  hip: # d\n# e\n";
    EXPECT_EQ(edited(lines, untick(0)), "components:\n  # a\n\n  # c\n  hip: # d\n# e\n");
    EXPECT_EQ(edited(lines, untick(1)), "components:\n  # a\n  ucx: # b\n    version: 1.18.0\n\n  # c\n# e\n");
    EXPECT_EQ(edited(lines, [](Recipe& recipe) { std::ranges::reverse(recipe.components); }),
              "components:\n\n  # c\n  hip: # d\n  # a\n  ucx: # b\n    version: 1.18.0\n# e\n");
    EXPECT_EQ(edited("components:\n  hip:\napt: xx\n", untick(0)), "apt: xx\n");
    EXPECT_EQ(edited("components:\n  hip:\n  # jax:\n", untick(0)), "components:\n  # jax:\n");
}

TEST_F(RecipeEdits, AValueKeepsItsQuotesAndItsComment)
{
    for (const QString form : {"%1   # a", "  '%1' # a", "\"%1\"", "{ version: %1 , editable: no } # a",
                               "# a\n    version: %1 # b\n    # c"}) {
        const QString lines = "components:\n  aiter: " + form + '\n';
        EXPECT_EQ(edited(lines.arg("main"), setVersion("v2")), lines.arg("v2"));
    }
    EXPECT_EQ(edited("components:\n  aiter: main # a\n", setVersion({})), "components:\n  aiter: # a\n");
    EXPECT_EQ(edited("components:\n  aiter: # a\n", setVersion("v2")), "components:\n  aiter: v2 # a\n");
    EXPECT_EQ(edited("components:\n  aiter: ~\n", setVersion("null")), "components:\n  aiter: \"null\"\n");
    EXPECT_EQ(edited("components: {aiter}\n", setVersion("v2")), "components: {aiter: v2}\n");
    EXPECT_EQ(edited("description: é 🪨\n  ü # ß\n", [](Recipe& recipe) { recipe.description = "Größe"; }),
              "description: Größe # ß\n");
}

TEST_F(RecipeEdits, TheFilesOwnShapeStays)
{
    const QString mark = QChar(QChar::ByteOrderMark);
    const auto edit = [](Recipe& recipe) {
        recipe.base = "ubuntu:24.04";
        recipe.targets = {"gfx942"};
    };
    EXPECT_EQ(editedText(mark + "# é\r\n---\r\nbase:  a # b\r\n\r\nname: x\r\nformat: 1\r\n...\r\n", edit),
              mark +
                  "# é\r\n---\r\nbase:  ubuntu:24.04 # b\r\ntargets: [gfx942]\r\n\r\nname: x\r\nformat: 1\r\n...\r\n");
    EXPECT_EQ(editedText(R"({"format":1, "name":"x", "base":"a"} # b)", edit),
              R"({"format":1, "name":"x", "base":"ubuntu:24.04", targets: [gfx942]} # b)");
}

TEST_F(RecipeEdits, ListsKeepTheirStyle)
{
    EXPECT_EQ(edited("apt: [aa, 'bb'] # c\n", setApt({"bb", "cc"})), "apt: ['bb', 'cc'] # c\n");
    EXPECT_EQ(edited("apt: [aa] # c\n", setApt({})), "apt: [] # c\n");
    EXPECT_EQ(edited("apt: 'aa' # c\n", setApt({"aa", "bb"})), "apt: ['aa', bb] # c\n");
    EXPECT_EQ(edited("apt:\n- aa # a\n# b\n- bb # c\n", setApt({"zz", "aa", "xx", "yy"})),
              "apt:\n- zz\n- aa # a\n# b\n- xx # c\n- yy\n");
    EXPECT_EQ(edited("apt: [ # z\n  aa, # a\n  bb, # b\n  cc # c\n]\n", setApt({"aa", "cc", "dd"})),
              "apt: [ # z\n  aa, # a\n  cc, # c\n  dd\n]\n");
    EXPECT_EQ(edited("apt: [aa, bb, # a\n  cc, dd]\n", setApt({"aa", "dd"})), "apt: [aa, # a\n  dd]\n");
}

TEST_F(RecipeEdits, NestedSettingsChangeInPlace)
{
    const QString spack = "rocm:\n  from: spack # a\n  options:\n    specs:\n      - hip # b\n";
    EXPECT_EQ(edited(spack, [](Recipe& recipe) { recipe.rocm.options["specs"] += "\nrocfft@7.2.3"; }),
              spack + "      - rocfft@7.2.3\n");
    EXPECT_EQ(edited(spack, [](Recipe& recipe) { recipe.rocm = {rocmComponentName}; }), "rocm:\n  from: base # a\n");
    EXPECT_EQ(edited("components:\n  aiter: 'main' # a\n",
                     [](Recipe& recipe) { recipe.components[0].options["prebuild"] = "3"; }),
              "components:\n  aiter: {version: 'main', options: {prebuild: \"3\"}} # a\n");
    EXPECT_EQ(edited("launch: {debug: yes} # a\n", [](Recipe& recipe) { recipe.launch = {{}, {80}, false, true}; }),
              "launch: {ports: [80], rdma: true, debug: false} # a\n");
    EXPECT_EQ(edited("env:\n  Z: 1 # a\n  B:\n", [](Recipe& recipe) { recipe.env = {{"A", "x: y"}, {"Z", "2"}}; }),
              "env:\n  Z: 2 # a\n  A: \"x: y\"\n");
}

TEST_F(RecipeEdits, BlocksOfTextStayBlocks)
{
    EXPECT_EQ(
        edited("run:\n  - | # a\n      one\n      # two\n  # b\n", [](Recipe& recipe) { recipe.run[0] += "\n\n3"; }),
        "run:\n  - | # a\n      one\n      # two\n\n      3\n  # b\n");
    EXPECT_EQ(edited("description: > # a\n  one\n  two\n", [](Recipe& recipe) { recipe.description = "new"; }),
              "description: >- # a\n  new\n");
    const QString script = "components:\n  own:\n    kind: script\n    options:\n      build: |+\n        make\n\n";
    EXPECT_EQ(edited(script, tick("hip")), script + "  hip:\n");
    EXPECT_EQ(edited(script, [](Recipe& recipe) { recipe.components[0].options["build"] = "a\nb\n"; }),
              QString(script).replace("|+\n        make\n\n", "|\n        a\n        b\n"));
    EXPECT_EQ(edited("check:\n  - | # a\n    true", [](Recipe& recipe) { recipe.launch.debug = true; }),
              "check:\n  - |- # a\n    true\nlaunch: {debug: true}\n");
}

TEST_F(RecipeEdits, AnAliasStaysUntilItsAnchorChanges)
{
    const QString lines = "apt: &both [aa] # a\npip: *both # b\n";
    EXPECT_EQ(edited(lines, tick("hip")), "components:\n  hip:\n" + lines);
    EXPECT_EQ(edited(lines, setApt({"bb"})), "apt: &both [bb] # a\npip: [aa] # b\n");
    EXPECT_EQ(edited(lines, [](Recipe& recipe) { recipe.pip << "bb"; }), "apt: &both [aa] # a\npip: [aa, bb] # b\n");
    EXPECT_EQ(edited("components:\n  aiter: &v main\n  ucx: *v # a\n", untick(0)), "components:\n  ucx: main # a\n");
}

TEST_F(RecipeEdits, AHalfTypedValueCostsNoComment)
{
    const QString text = "format: 1\nname: x # a\nbase: debian # b\n";
    EXPECT_EQ(editRecipeText(text, {.base = "debian:", .targets = {"gf"}}, catalog()),
              "format: 1\nname: # a\nbase: \"debian:\" # b\ntargets: [gf]\n");
    const Recipe recipe = read({});
    EXPECT_EQ(editRecipeText("[", recipe, catalog()), writeRecipe(recipe));
}

TEST_F(RecipeEdits, StartersChangeByTheEditedLinesAlone)
{
    for (const auto& [name, listed] : listRecipes(folders(), catalog()).recipes) {
        EXPECT_EQ(editRecipeText(listed.text, listed.recipe, catalog()), listed.text);
        EXPECT_EQ(renamedText(listed, "mine", catalog()), QString(listed.text).replace("name: " + name, "name: mine"));
        EXPECT_EQ(editedText(listed.text, [](Recipe& recipe) { recipe.base = "other"; }),
                  QString(listed.text).replace("base: " + listed.recipe.base, "base: other"));
        const QString ticked = editedText(listed.text, tick("jax"));
        EXPECT_EQ(editRecipeText(ticked, listed.recipe, catalog()), listed.text);
    }
}

TEST_F(RecipeEdits, ImportsAndSavesKeepCommentsAndLineEnds)
{
    writeHere("theirs/fix.patch", "--- a/x\n+++ b/x\n@@ -1 +1 @@\n");
    const QString text = "# a\r\nformat: 1\r\nname: %1 # b\r\nbase: a\r\ncomponents:\r\n  ucx: {patches: [%2]} # c\r\n";
    const QString path = writeHere("theirs/r.yaml", text.arg("theirs", "fix.patch").toUtf8());
    for (const QString name : {"theirs", "mine"}) {
        const ListedRecipe imported = importRecipe(path, name, folders(), catalog());
        saveRecipe(imported.path, imported.text, imported.path);
        EXPECT_EQ(readExactText(imported.path), text.arg(name, R"("--- a/x\n+++ b/x\n@@ -1 +1 @@\n")"));
    }
}

TEST_F(RecipeEdits, RandomEditsReadBackAndKeepOtherComments)
{
    // A comment called "gone" may go with what it stands beside.
    const QList<QStringList> spellings{
        {"", "description: >- # stays\n  one\n  two\n", "description:\n  'it''s' # stays\n",
         "? description\n: !!str a\n"},
        {"", "rocm: {from: wheels, env: {}} # stays\n",
         "rocm: # stays\n  from: spack # stays\n  options:\n    specs: [hip] # gone\n"},
        {"", "components: {aiter, ucx: 1.10, jax: } # stays\n", "components: ~ # stays\n",
         "components: # stays\n  # stays\n  aiter: &v main # gone\n\n  # stays\n  ucx: # gone\n    version: *v\n"
         "    env: {A: b}\n  jax:\n  # stays\n"},
        {"", "apt: aa # stays\n", "apt: [aa, bb, # stays\n  # stays\n  cc,]\n",
         "apt: &l # stays\n- aa # gone\n-\n# stays\n- \"bb\"\npip: *l # stays\n",
         "apt: [ # stays\n  aa # gone\n  , bb\n  # stays\n  ] # stays\n"},
        {"", "env: {A: 1, B} # stays\n", "env:\n    # stays\n    B: x # gone\n    'A': ''\n"},
        {"", "run:\n  - | # gone\n    one\n\n    two\n  # stays\n  - aa\n", "run: |+ # stays\n  one\n\n"},
        {"", "check: [run: aa, bb] # stays\n", "check:\n  - name: a # gone\n    # gone\n    run: b\n    gpu: on\n"},
        {"", "launch: {debug: true} # stays\n", "launch:\n  ports: 80 # stays\n  rdma: false # stays\n"}};
    const QStringList names{"aa", "bb", "cc", "null", "1.10", "no"};
    const QStringList pieces{"'", "\"", "\\", ": ", " #", "- ", "{", ",", "*a", "null", "\n", "é", " ", "a", "\t"};
    const int rounds = 200;
    QRandomGenerator random(7);
    const auto any = [&](const QStringList& from) { return from[random.bounded(from.size())]; };
    const auto anyText = [&] { return any(pieces) + any(pieces) + any(pieces); };
    const auto stir = [&](auto& list, const auto& added) {
        const int place = random.bounded(static_cast<int>(list.size()) + 1);
        if (const int way = random.bounded(4); way == 0) {
            std::ranges::shuffle(list, random);
        } else if (way == 1 || place == std::ssize(list)) {
            list.insert(list.begin() + place, added);
        } else {
            list.erase(list.begin() + place);
        }
    };
    const std::vector<Edit> edits{
        [&](Recipe& recipe) { recipe.description = random.bounded(3) ? anyText() : QString(); },
        [&](Recipe& recipe) { recipe.rocm = {rocmComponentName, any({"", "wheels", "tarball"})}; },
        [&](Recipe& recipe) { stir(recipe.components, ComponentChoice{any({"hip", "flydsl", "pytorch"})}); },
        [&](Recipe& recipe) {
            for (ComponentChoice& choice : recipe.components) {
                choice.version = choice.name == "hip" ? QString() : any({choice.version, "", "1.10", "v2"});
                choice.env = random.bounded(3) ? choice.env : TextMap{{"C", any(names)}};
            }
        },
        [&](Recipe& recipe) { stir(recipe.apt, any(names)); },
        [&](Recipe& recipe) { stir(recipe.pip, any(names)); },
        [&](Recipe& recipe) { recipe.env[any({"A", "B", "null"})] = anyText().simplified(); },
        [&](Recipe& recipe) { recipe.env.remove(any({"A", "B"})); },
        [&](Recipe& recipe) { stir(recipe.run, 'a' + anyText() + 'z'); },
        [&](Recipe& recipe) { stir(recipe.checks, Check{anyText(), random.bounded(2) == 0}); },
        [&](Recipe& recipe) { stir(recipe.launch.ports, random.bounded(1, 9000)); },
        [&](Recipe& recipe) { recipe.launch.debug = !recipe.launch.debug; }};
    for (int round = 0; round < rounds && !HasFailure(); ++round) {
        QStringList sections{"format: 1 # stays\n", "name: x\n", "base: a\n"};
        std::ranges::transform(spellings, std::back_inserter(sections), any);
        std::ranges::shuffle(sections, random);
        const QString text = "# stays\n" + sections.join(any({"", "\n", "# stays\n"}));
        SCOPED_TRACE(text.toStdString());
        const QString result = editedText(text, [&](Recipe& recipe) {
            for (int count = random.bounded(1, 9); count > 0; --count) {
                const Recipe sound = recipe;
                edits[random.bounded(static_cast<int>(edits.size()))](recipe);
                recipe = errorOf([&] { requireRecipe(recipe, catalog()); }).isEmpty() ? recipe : sound;
            }
        });
        EXPECT_EQ(result.count("# stays"), text.count("# stays")) << result.toStdString();
    }
}

} // namespace rockyard
