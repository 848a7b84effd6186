#include "tests/unit/Logs.h"

namespace rockyard {

// LabRules tries each rule on real output. These synthetic logs cover how the line is chosen.
class Diagnoses : public testing::Test {
protected:
    Diagnosis explain(Builder builder, const QByteArray& log) const
    {
        const SampleLog sample(builder, log);
        return Diagnoser({home.path(), home.path(), home.path()}).explainBuild(sample.job, sample.log, {});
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

TEST_F(Diagnoses, TheEarliestCauseWins)
{
    const Diagnosis diagnosis =
        explain(Builder::DockerLegacy,
                "Step 4/6 : RUN apt-get\nTemporary failure resolving 'mirror'\nE: Unable to locate package git\n");
    EXPECT_EQ(diagnosis.summary, "Fetching b failed: the host could not look up a server's name.");
    EXPECT_EQ(diagnosis.fix, ""); // It was on the host's network already.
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
