#include "core/imports/Imports.h"
#include "core/imports/Readers.h"
#include "core/recipes/RecipeEdit.h"
#include "core/recipes/Review.h"
#include "tests/unit/Recipes.h"

namespace rockyard {

class ImportedRecipes : public Recipes {
protected:
    QString project() const { return QFileInfo(writeHere("My Project/src/a.py", "")).path().section('/', 0, -2); }
    ImportDraft line(const QString& text) const { return draftOfRunLine(text, project()).value_or(ImportDraft()); }
    Imported importFile(const QString& name, const QByteArray& content) const
    {
        Services services(folders());
        return importAsRecipe(services, {writeHere("My Project/" + name, content)}, {});
    }
    static QString listOf(const std::vector<LeftOut>& leftOut)
    {
        QString text;
        for (const LeftOut& part : leftOut) {
            text += part.what + " | " + part.why + '\n';
        }
        return text;
    }
};

TEST_F(ImportedRecipes, ALineOfAReadmeBecomesSettingsAndTheRestIsListed)
{
    const ImportDraft draft = line(R"text(Start it with the docker run command:
```
$ export TAG=${TAG:-rocm7}
$ sudo docker run -itd --rm --network=host --device=/dev/kfd --device /dev/dri --group-add video \
    --group-add $(getent group render | cut -d: -f3) --ipc=host --shm-size 16G --privileged \
    --cap-add=SYS_PTRACE `# for gdb` --ulimit memlock=-1 --ulimit stack=67108864 -m 64g --cpuset-cpus 0-3,8 \
    -v "$(pwd)"/src:/src -v $PWD:/x -v $HOME/.cache:/root/.cache -v /data:/data:ro,z -v models:/m -v $DATA:/d \
    -p 127.0.0.1:80:8000 -e A="b c" -eMAX_TOKENS=5 -e UNSET -w /x/src --device=/dev/infiniband \
    rocm/vllm:$TAG --model 'a b' && echo done
```)text");
    const LaunchDefaults expected{
        .ports = {8000},
        .debug = true,
        .rdma = true,
        .sync = project(),
        .syncTarget = "/x",
        .mounts = {{"~/.cache", "~/.cache"}, {"/data", {}, true}},
        .env = {{"A", "b c"}, {"MAX_TOKENS", "5"}},
        .limits = {{"memlock", "-1"}, {"stack", "67108864"}, {"memory", "64g"}, {"cpus", "5"}},
        .hostNetwork = true,
        .hostIpc = true,
        .workdir = "/x/src",
        .command = "--model 'a b'",
        .entrypoint = true};
    EXPECT_EQ(draft.recipe.base, "rocm/vllm:rocm7");
    EXPECT_EQ(draft.recipe.launch.toText(), expected.toText());
    EXPECT_TRUE(
        mentions(listOf(draft.leftOut), {"--privileged |", "--shm-size 16G |", "--group-add $(getent", "src:/src |",
                                         "-v models:/m |", "-v $DATA:/d |", "-e UNSET |", "--cpuset-cpus"}));
    EXPECT_TRUE(readRecipe(writeRecipe(draft.recipe), {}, catalog()) == draft.recipe);
    EXPECT_TRUE(readRecipe(editRecipeText("format: 1\nname: a\nbase: b\n", draft.recipe, catalog()), {}, catalog()) ==
                draft.recipe);
    EXPECT_TRUE(mentions(describeForReview(draft.recipe),
                         {"Mounts /data at /data, read-only", project(), "host's network", "--model 'a b'"}));
    const QString dockerfile = render("launch: {entrypoint: true}");
    EXPECT_FALSE(dockerfile.contains("ENTRYPOINT"));
}

TEST_F(ImportedRecipes, AliasesScriptsAndBrokenLinesAreToldApart)
{
    const ImportDraft alias = line("alias drun='sudo docker run -it --network=host -v $HOME/x:/x'\ndrun rocm/a");
    EXPECT_TRUE(alias.recipe.launch.hostNetwork && alias.recipe.launch.mounts.size() == 1);
    EXPECT_EQ(alias.recipe.base, "rocm/a");
    EXPECT_TRUE(mentions(listOf(line("alias drun='docker run -it'").leftOut), {"does not name it"}));
    const LaunchDefaults known = line("export A=b\ndocker run -e A -v $HOME:/home/$USER c").recipe.launch;
    EXPECT_TRUE(known.env["A"] == "b" && known.mounts.size() == 1 && known.mounts[0].place() == "~");
    const ImportDraft script = line("# docker run old\nF='--ipc host'\nexec podman container run $F \"${MORE[@]}\" "
                                    "--entrypoint=/bin/bash a/b -c 'make; ls' 2>&1 | tee log");
    EXPECT_EQ(script.recipe.base, "a/b");
    EXPECT_EQ(script.recipe.launch.command, "/bin/bash -c 'make; ls'");
    EXPECT_TRUE(script.recipe.launch.hostIpc && !script.recipe.launch.entrypoint);
    EXPECT_EQ(line("Use `docker run -it a:1 bash` for that.").recipe.launch.toText(),
              LaunchDefaults{.workdir = "image"}.toText());
    EXPECT_TRUE(mentions(errorOf([&] { line("docker run -e A='b a"); }), {"never closed"}));
    EXPECT_TRUE(mentions(errorOf([&] { importFile("notes.md", "From here on, nothing."); }), {"nothing to import"}));
}

TEST_F(ImportedRecipes, TokensStayOutOfTheRecipeAndOfWhatIsShown)
{
    const QString token = "hf_" + QString(30, 'q');
    const ImportDraft draft = line(QString("docker run -e X=%1 -e DB_PASSWORD=hunter2 -e HF_TOKEN=<yours> --label a=%1 "
                                           "-e INDEX=https://me:hunter2@example.org a serve --api-key hunter2 --t=%1")
                                       .arg(token));
    EXPECT_EQ(draft.secretValues.keys(), (QStringList{"DB_PASSWORD", "INDEX", "SECRET_API_KEY", "SECRET_T", "X"}));
    EXPECT_EQ(draft.recipe.launch.command, R"(serve --api-key "$SECRET_API_KEY" --t="$SECRET_T")");
    const ImportDraft inText = line("docker run a sh -c 'login --token hunter2; HF_TOKEN=hunter2 b'");
    const QString shown =
        writeRecipe(draft.recipe) + listOf(draft.leftOut) + writeRecipe(inText.recipe) + listOf(inText.leftOut);
    EXPECT_FALSE(shown.contains(token) || shown.contains("hunter2")) << shown.toStdString();
    EXPECT_TRUE(mentions(errorOf([&] { read("launch: {env: {A: " + token + "}}"); }), {"hold a token"}));
}

TEST_F(ImportedRecipes, ASecretThatAnotherSettingRepeatsStaysOutToo)
{
    const ImportDraft draft = line("docker run -e URL=http://a/?k=hunter2 -e MYSQL_PWD=hunter2 "
                                   "-e SECRET_KEY_BASE=abcdefg a sh -c 'login hunter2'");
    EXPECT_EQ(draft.secretValues.keys(), (QStringList{"MYSQL_PWD", "SECRET_KEY_BASE", "URL"}));
    EXPECT_FALSE((writeRecipe(draft.recipe) + listOf(draft.leftOut)).contains("hunter2"));
    EXPECT_TRUE(mentions(listOf(draft.leftOut), {"login ***"}));
    EXPECT_EQ(line("docker run a serve --eos-token END --ssl-key key.pem").recipe.launch.command,
              "serve --eos-token END --ssl-key key.pem");
}

TEST_F(ImportedRecipes, PathsFollowTheirMounts)
{
    EXPECT_EQ(line("docker run -v $PWD:$PWD -w $PWD a make").recipe.launch.workdir, "");
    EXPECT_EQ(line("docker run -v $PWD:/x a").recipe.launch.workdir, "");
    EXPECT_EQ(line("docker run -v $PWD:/x a make").recipe.launch.workdir, "image");
    const ImportDraft moved = line("docker run -e HF_HOME=/root/.cache/huggingface -v /hf:/root/.cache/huggingface a");
    EXPECT_TRUE(moved.recipe.launch.env.isEmpty());
    EXPECT_TRUE(mentions(listOf(moved.leftOut), {"HF_HOME=", "your own home"}));
    EXPECT_EQ(importFile("docker/Dockerfile", "FROM a\nCOPY . /app").listed.recipe.baseBuild.context, project());
}

TEST_F(ImportedRecipes, ADevContainersVariablesNeverGiveHalfAPath)
{
    const Imported imported = importFile(".devcontainer.json", R"({"image": "a",
        "workspaceMount": "type=bind,source=${localWorkspaceFolder},target=${localWorkspaceFolder}",
        "workspaceFolder": "${localWorkspaceFolder}", "postCreateCommand": ["ls", "${containerWorkspaceFolder}"],
        "mounts": ["type=bind,source=${localEnv:NO_SUCH}/data,target=/data"],
        "remoteEnv": {"PYTHONPATH": "/x:${containerEnv:PYTHONPATH:}"}})");
    const LaunchDefaults expected{.sync = project(),
                                  .syncTarget = "/workspaces/My Project",
                                  .workdir = "/workspaces/My Project",
                                  .setup = "ls '/workspaces/My Project'"};
    EXPECT_EQ(imported.listed.recipe.launch.toText(), expected.toText());
    EXPECT_EQ(imported.listed.recipe.env["PYTHONPATH"], "/x:${PYTHONPATH}");
    EXPECT_TRUE(mentions(listOf(imported.leftOut), {"NO_SUCH has no value"}));
}

TEST_F(ImportedRecipes, ADevContainerKeepsPointingAtItsProject)
{
    const QString dockerfile = writeHere("My Project/.devcontainer/rocm/Dockerfile", "FROM a");
    const Imported imported = importFile(".devcontainer/rocm/devcontainer.json", "\xef\xbb\xbf"
                                                                                 R"({ // A comment
        "build": {"dockerfile": "Dockerfile", "context": "../..", "args": {"V": "${localEnv:NO_SUCH:7}",}, "target": "dev"},
        /* "image": "x", */ "runArgs": ["--device=/dev/kfd", "--group-add", "109", "--ipc=host"],
        "containerEnv": {"URL": "http://a//b,]", "W": "${containerWorkspaceFolder}/w"},
        "remoteEnv": {"PATH": "${containerEnv:PATH}:/x", "U": "${containerEnv:URL}"},
        "mounts": ["source=${localEnv:HOME}/d,target=/d,type=bind,readonly", {"type": "volume", "source": "v", "target": "/v"}],
        "workspaceFolder": "/code", "forwardPorts": [8888, "db:5432"], "features": {}, "remoteUser": "vscode",
        "initializeCommand": "touch ran", "onCreateCommand": ["echo", "a b"], "postCreateCommand": "make",
    })");
    const Recipe& recipe = imported.listed.recipe;
    EXPECT_EQ(recipe.name, "my-project");
    EXPECT_TRUE(recipe.baseBuild == (BaseBuild{dockerfile, project(), "dev", {{"V", "7"}}}));
    const LaunchDefaults expected{.ports = {8888},
                                  .sync = project(),
                                  .syncTarget = "/code",
                                  .mounts = {{"~/d", "/d", true}},
                                  .env = {{"URL", "http://a//b,]"}, {"U", "http://a//b,]"}, {"W", "/code/w"}},
                                  .hostIpc = true,
                                  .workdir = "/code",
                                  .setup = R"(sh -c 'echo '\''a b'\''' && sh -c make)"};
    EXPECT_EQ(recipe.launch.toText(), expected.toText());
    EXPECT_EQ(recipe.env["PATH"], "${PATH}:/x");
    EXPECT_TRUE(mentions(listOf(imported.leftOut),
                         {"--group-add 109", "source=v", "db:5432", "features", "remoteUser", "initializeCommand"}));
    EXPECT_TRUE(findReview(imported.listed.path).has_value());
    EXPECT_TRUE(mentions(errorOf([&] { importFile("devcontainer.json", "{/*\n*/\n\"a\" 1}"); }), {"line 3"}));
    EXPECT_TRUE(
        mentions(errorOf([&] { importFile("devcontainer.json", R"({"dockerComposeFile": "c"})"); }), {"Compose"}));
}

TEST_F(ImportedRecipes, ADockerfilesContextIsWhereItsSourcesAre)
{
    const QString folder = project();
    const QByteArray text =
        "# docker run x\r\nARG V\r\nFROM a\r\nCOPY src \\\r\n /src\r\nWORKDIR /src\r\nEXPOSE 80/tcp\r\nCMD b";
    const Imported imported = importFile("docker/rocm.Dockerfile", text);
    const Recipe& recipe = imported.listed.recipe;
    EXPECT_TRUE(recipe.baseBuild == (BaseBuild{folder + "/docker/rocm.Dockerfile", folder}));
    EXPECT_EQ(recipe.launch.toText(), (LaunchDefaults{.ports = {80}, .workdir = "image"}.toText()));
    EXPECT_TRUE(mentions(listOf(imported.leftOut), {"CMD b", "entrypoint: true"}));
    EXPECT_TRUE(mentions(describeForReview(recipe), {"FROM a", "WORKDIR /src"}));
    EXPECT_TRUE(mentions(errorOf([&] { importFile("Dockerfile", text); }), {"already a recipe"}));
}

} // namespace rockyard
