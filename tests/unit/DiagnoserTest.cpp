#include "core/base/Scripts.h"
#include "core/logs/RuleSieve.h"
#include "tests/unit/KnownFailures.h"

namespace rockyard {

// LabRules tries each rule on real output. These synthetic logs cover how the line is chosen.
class Diagnoses : public testing::Test {
protected:
    Diagnosis explain(Builder builder, const QByteArray& log) const
    {
        const SampleLog sample(builder, log);
        return Diagnoser({home.path(), home.path(), home.path()}).explainBuild(sample.job, sample.log, {});
    }

    Diagnosis explainStep(const QByteArray& output) const
    {
        return explain(Builder::DockerLegacy, "Step 2/6 : RUN make\n" + output);
    }

    static void expectCauses(const QString& file)
    {
        const Diagnoser diagnoser({});
        const std::vector<YamlValue> failures = diagnosisCases(file)["failures"].items();
        EXPECT_FALSE(failures.empty());
        for (const YamlValue& each : failures) {
            const ExplainedOutput got = explainOutput(diagnoser, each["when"].text(), each["output"].text().toUtf8());
            const QString& summary = got.diagnosis.summary;
            const bool hasCause =
                each["cause"].isSet() ? summary.contains(each["cause"].text()) : !summary.contains("failed: ");
            EXPECT_TRUE(hasCause && got.diagnosis.excerpt.contains(each["shows"].text()))
                << "name: " << each["name"].text().toStdString() << '\n'
                << got.text();
        }
    }

    QTemporaryDir home;
};

TEST_F(Diagnoses, BlamesTheStepThatFailedNotItsCancelledSibling)
{
    const Diagnosis diagnosis = explain(
        Builder::BuildKit, "#5 [a 1/1] RUN make\n#5 0.1 Killed\n#6 [b 2/2] RUN make\n#6 0.2 x.c:1: error: bad\n"
                           "#5 ERROR: context canceled\n#6 ERROR: executor failed running [make]: exit code: 2\n");
    EXPECT_EQ(diagnosis.summary, "Compiling b failed.");
    EXPECT_EQ(diagnosis.component, "b");
    EXPECT_EQ(diagnosis.excerpt, "x.c:1: error: bad");
}

TEST_F(Diagnoses, ACauseWinsOverItsConsequence)
{
    const Diagnosis diagnosis =
        explain(Builder::DockerLegacy,
                "Step 4/6 : RUN apt-get\nTemporary failure resolving 'mirror'\nE: Unable to locate package git\n");
    EXPECT_EQ(diagnosis.summary, "Fetching b failed: the host could not look up a server's name.");
    EXPECT_EQ(diagnosis.fix, ""); // It was on the host's network already.
}

TEST_F(Diagnoses, PublicFailuresGetTheirCauses)
{
    expectCauses("public.yaml");
}

TEST_F(Diagnoses, QuotedFailuresGetTheirCauses)
{
    expectCauses("quoted.yaml");
}

TEST_F(Diagnoses, AnErrorThatTheStepIgnoredIsNotBlamed)
{
    const QByteArray ignored = "error: pathspec 'extern/tiles' did not match any file(s) known to git\n";
    const QByteArray traceback = "Traceback (most recent call last):\n  File \"<string>\", line 1, in <module>\n";
    const QByteArray work = QByteArray("copying\n").repeated(100);
    const Diagnosis raised = explainStep(ignored + traceback + "OSError: the table is empty\n");
    EXPECT_EQ(raised.summary, "Compiling a failed.");
    EXPECT_TRUE(raised.excerpt.endsWith("OSError: the table is empty"));
    EXPECT_TRUE(mentions(explainStep(ignored + "E: Unable to locate package hotp\n").summary, {"no package hotp"}));
    EXPECT_TRUE(mentions(explainStep(ignored + "sh: 1: tile: not found\n").summary, {"no command tile"}));
    for (const char* end : {"", "Error: the table is empty\n", "make: *** [all] Error 1\n"}) {
        EXPECT_EQ(explainStep(ignored + work + end).summary, "Compiling a failed.") << end;
    }
    EXPECT_TRUE(
        mentions(explainStep("a.c:1:1: error: old\nmake: *** [a] Error 1\n" + work + "b.c:1:1: error: new\n").summary,
                 {"rejected b.c"}));
    EXPECT_TRUE(mentions(explainStep(ignored + traceback + "RuntimeError: the checkout failed\n").summary, {"git"}));
}

TEST_F(Diagnoses, TheFirstErrorOfAParallelBuildWinsOverWhatFollows)
{
    const QByteArray rest = QByteArray("[ 50%] Building c.o\n").repeated(500) + "ld: cannot find -la\n";
    const QByteArray wrapping = "Traceback (most recent call last):\n  File \"setup.py\", line 1\n"
                                "RuntimeError: no extension\nerror: subprocess-exited-with-error\n";
    const QByteArray byMake = "a.c:1:1: error: bent\nmake[1]: *** [a.o] Error 1\n" + rest + "make: *** [all] Error 2\n";
    const QByteArray byNinja =
        "FAILED: a.o\na.c:1:1: error: bent\n" + rest + "ninja: build stopped: subcommand failed.\n";
    for (const QByteArray& build : {byMake, byNinja}) {
        EXPECT_TRUE(mentions(explainStep(build + wrapping).summary, {"rejected a.c"}));
    }
}

TEST_F(Diagnoses, TheExcerptHasTheLineThatNamesTheCauseAlsoWithoutARule)
{
    const QByteArray traceback = "Traceback (most recent call last):\n" + QByteArray("  File \"a.py\"\n").repeated(9) +
                                 "tiles.Bent: tile 7\n" + QByteArray("cleaning\n").repeated(12);
    for (const char* when : {"build", "run"}) {
        EXPECT_EQ(explainOutput(Diagnoser({}), when, traceback).line, "tiles.Bent: tile 7") << when;
    }
}

TEST_F(Diagnoses, AdviceFitsWhereTheErrorHappens)
{
    const Diagnoser diagnoser({});
    const QByteArray missing = "ModuleNotFoundError: No module named 'tiles'\n";
    const Diagnosis run = explainOutput(diagnoser, "run", missing).diagnosis;
    EXPECT_EQ(run.summary, "The run failed: Python has no module tiles.");
    EXPECT_NE(run.advice, explainStep(missing).advice);
    EXPECT_EQ(explainOutput(diagnoser, "run", missing + "KeyError: 'loss'\n").line, "KeyError: 'loss'");
}

TEST_F(Diagnoses, OnlyWhatMayPassByItselfIsTransient)
{
    EXPECT_TRUE(explainStep("error: RPC failed; curl 56 GnuTLS recv error (-54)\nfatal: early EOF\n").isTransient);
    EXPECT_FALSE(explainStep("a.c:1:1: error: bent\n").isTransient);
}

TEST_F(Diagnoses, ACudaHeaderIsNoMissingPackage)
{
    const Diagnosis diagnosis = explainStep("tile.hip:3:10: fatal error: 'cuda_fp16.h' file not found\n");
    EXPECT_TRUE(mentions(diagnosis.summary, {"CUDA", "not converted to HIP"}));
    EXPECT_FALSE(diagnosis.advice.contains("-dev"));
}

TEST_F(Diagnoses, APackageInASubfolderIsNamedWithItsOption)
{
    for (const char* folder : {"source/bindings", "source/extern/other"}) {
        ensureFolder(home.filePath(folder));
        writeFile(home.filePath(folder) + "/setup.py", QByteArray());
    }
    const QString script = "cd \"$1\"\n" + hostScript("recipes/build-wheel");
    const QString said = lab::runProgram({"sh", "-c", script, "sh", home.filePath("source")}).out;
    EXPECT_TRUE(mentions(explainStep(said.toUtf8()).advice, {"subdirectory to bindings"}));
}

TEST(RuleSieve, TakesOnlyTextsThatEveryMatchHolds)
{
    using Texts = std::vector<std::string>;
    const std::vector<std::pair<std::string, Texts>> expressions{
        {R"((?i)No space|^Disk \d+ is full\.$)", {"no space", " is full."}},
        {"a(?:first|second) b", {"first", "second"}},
        {"(?:optional text)?colou?r", {"colo"}},
        {"(?!not this one)[a|(b]{1,3}that", {"that"}},
        {"long enough|x", {}},
        {R"(\x41bcdef)", {}},
        {"(?x) spaced out", {}}};
    for (const auto& [expression, texts] : expressions) {
        EXPECT_EQ(requiredTexts(expression, 4), texts) << expression;
    }
    // Any other is tried on every line.
    const Diagnoser diagnoser({});
    for (const Diagnoser::Rule& rule : diagnoser.rules()) {
        const std::string expression = rule.pattern.pattern().toStdString();
        EXPECT_TRUE(rule.onlyAtEnd || !requiredTexts(expression, 4).empty()) << expression;
    }
}

TEST_F(Diagnoses, AWarningIsTheCauseOnlyIfTheStepDidNotGetOverIt)
{
    const QByteArray warned = "Step 2/6 : RUN pip\nWARNING: Retrying after ConnectTimeoutError\n";
    EXPECT_TRUE(
        mentions(explain(Builder::DockerLegacy, warned + "ERROR: No matching distribution found for x\n").summary,
                 {"could not reach"}));
    EXPECT_TRUE(mentions(
        explain(Builder::DockerLegacy, warned + QByteArray("copying\n").repeated(20) + "x.c:1:1: error: bent\n")
            .summary,
        {"rejected x.c"}));
}

TEST_F(Diagnoses, AnErrorIsFoundWithMegabytesBeforeAndAfterIt)
{
    const QByteArray noise = QByteArray("[12/40] Building b.o\n").repeated(110'000);
    const Diagnosis diagnosis =
        explain(Builder::Podman, "[1/2] STEP 2/2: RUN make\n" + noise +
                                     "In f:\n\x1b[1mx.c:7:1: \x1b[31merror: \x1b[0mbent\n  7 | y\n" + noise +
                                     "make: *** [all] Error 2\n");
    EXPECT_EQ(diagnosis.summary, "Compiling a failed: the compiler rejected x.c, line 7: bent.");
    EXPECT_TRUE(mentions(diagnosis.excerpt, {"In f:\nx.c:7:1: error: bent\n  7 | y"}));
    EXPECT_EQ(diagnosis.row, 110'003);
}

TEST_F(Diagnoses, AKilledCompilerIsTheCauseHoweverMuchOutputFollows)
{
    const Diagnosis diagnosis =
        explain(Builder::Podman, "[1/2] STEP 2/2: RUN make\nKilled\n" + QByteArray("line\n").repeated(1000));
    EXPECT_TRUE(mentions(diagnosis.summary, {"lack of memory"}));
}

TEST_F(Diagnoses, AMissingCommandIsTheCauseWhicheverStreamArrivesFirst)
{
    for (const char* output :
         {"error: bad\n/bin/sh: 1: tool: not found\n", "/bin/sh: 1: tool: not found\nerror: bad\n"}) {
        EXPECT_TRUE(mentions(explain(Builder::Podman, "[1/2] STEP 2/2: RUN make\n" + QByteArray(output)).summary,
                             {"no command tool"}));
    }
}

TEST_F(Diagnoses, AToolThatConfigureCanDoWithoutIsNoCause)
{
    const Diagnosis diagnosis = explain(Builder::Podman, "[1/2] STEP 2/2: RUN make\nsh: 1: git: not found\n" +
                                                             QByteArray("checking\n").repeated(30) +
                                                             "x.c:1: error: bad\n" + QByteArray("more\n").repeated(30));
    EXPECT_EQ(diagnosis.summary, "Compiling a failed.");
    EXPECT_TRUE(mentions(diagnosis.excerpt, {"error: bad"}));
}

TEST_F(Diagnoses, TheCommandsOwnTextIsNoEvidenceButTheEnginesVerdictIs)
{
    const QByteArray command = "echo no space left on device >/dev/null";
    const QByteArray start = "#5 [a 1/1] RUN " + command + "\n#5 0.1 + " + command + "\n#5 ERROR: ";
    EXPECT_EQ(
        explain(Builder::BuildKit, start + "process \"" + command + "\" did not complete successfully: exit code: 1\n")
            .summary,
        "Compiling a failed.");
    EXPECT_TRUE(explain(Builder::BuildKit, start + "executor failed running [" + command + "]: runc is stuck\n")
                    .excerpt.endsWith("\nrunc is stuck"));
    const Diagnosis killed =
        explain(Builder::DockerLegacy,
                "Step 2/6 : RUN make\nCompiling a with 9 jobs\nThe command 'make' returned a non-zero code: 137\n");
    EXPECT_TRUE(mentions(killed.summary, {"lack of memory"}));
    EXPECT_EQ(killed.fix, fewerJobsFix);
    EXPECT_EQ(killed.jobs, 4);
}

TEST_F(Diagnoses, UsersRulesComeFirst)
{
    ensureFolder(home.filePath("diagnoses"));
    writeFile(home.filePath("diagnoses/site.yaml"), QByteArray(R"(format: 1
failures: [{match: '(\w+): No space left', cause: '\1 is full', advice: Call us.}])"));
    EXPECT_EQ(explain(Builder::DockerLegacy, "Step 2/6 : RUN make\nscratch: No space left on device\n").summary,
              "Compiling a failed: scratch is full.");
}

TEST_F(Diagnoses, TheStepIsTheOnePodmanQuotesAlsoIfTheNextStageHasStarted)
{
    const Diagnosis diagnosis = explain(Builder::Podman, R"([1/2] STEP 1/2: FROM base AS a
[1/2] STEP 2/2: RUN --mount=x     ["/bin/sh","-ec","--","make \"all\"\ntrue"]
no rule
[2/2] STEP 1/4: FROM base AS b
[2/2] STEP 2/4: RUN true
--> abfdd8aa917
Error: building at STEP "RUN --mount=x /bin/sh -ec -- make "all"
true": while running runtime: exit status 2
)");
    EXPECT_EQ(diagnosis.summary, "Compiling a failed.");
    EXPECT_EQ(diagnosis.excerpt, "no rule");
    EXPECT_TRUE(mentions(diagnosis.advice, {"exit code 2"}));
}

} // namespace rockyard
