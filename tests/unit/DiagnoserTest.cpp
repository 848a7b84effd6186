#include "core/builds/Diagnoser.h"

#include "core/engines/BuildOutput.h"
#include "tests/gtest/Matchers.h"

namespace rockyard {

// The lab's tests cover each builder's real output. These synthetic logs cover what the lab can't provoke on demand.
class Diagnoses : public testing::Test {
protected:
    Diagnosis explain(const QByteArray& log) const
    {
        const Job job{.steps = {{"a", "FROM", ""},
                                {"a", "RUN", "Compiling a"},
                                {"b", "FROM", ""},
                                {"b", "RUN", "Fetching b"},
                                {"b", "ENV", ""},
                                {"b", "RUN", "Compiling b"}}};
        return Diagnoser({home.path(), home.path(), home.path()}).explain(job, "build", "==> Building\n" + log);
    }

    QTemporaryDir home;
};

TEST_F(Diagnoses, BlamesTheStepThatFailedNotItsCancelledSibling)
{
    const Diagnosis diagnosis =
        explain("#5 [a 1/1] RUN make\n#5 0.1 Killed\n#6 [b 2/2] RUN make\n#6 0.2 x.c:1: error: bad\n"
                "#5 ERROR: context canceled\n#6 ERROR: executor failed running [make]\n");
    EXPECT_EQ(diagnosis.summary, "Compiling b failed.");
    EXPECT_EQ(diagnosis.excerpt, "x.c:1: error: bad");
}

TEST_F(Diagnoses, TheEarliestCauseWins)
{
    const Diagnosis diagnosis =
        explain("Step 4/6 : RUN apt-get\nTemporary failure resolving 'mirror'\nE: Unable to locate package git\n");
    EXPECT_EQ(diagnosis.summary, "Fetching b failed: the host could not look up a server's name.");
}

TEST_F(Diagnoses, AToolThatConfigureCanDoWithoutIsNoCause)
{
    const Diagnosis diagnosis =
        explain("[1/2] STEP 2/2: RUN make\nsh: 1: git: not found\n" + QByteArray("checking\n").repeated(30) +
                "x.c:1: error: bad\n" + QByteArray("more\n").repeated(30));
    EXPECT_EQ(diagnosis.summary, "Compiling a failed.");
    EXPECT_TRUE(mentions(diagnosis.excerpt, {"error: bad"}));
}

TEST_F(Diagnoses, UsersRulesComeFirst)
{
    ensureFolder(home.filePath("diagnoses"));
    writeFile(home.filePath("diagnoses/site.yaml"), QByteArray(R"(format: 1
failures: [{match: '(\w+): No space left', cause: '\1 is full', advice: Call us.}])"));
    EXPECT_EQ(explain("Step 2/6 : RUN make\nscratch: No space left on device\n").summary,
              "Compiling a failed: scratch is full.");
}

TEST(FailedStep, IsTheOnePodmanQuotesAlsoIfTheNextStageHasStarted)
{
    const std::vector<BuildStep> steps{
        {"a", "FROM", ""}, {"a", "RUN", "Compiling"}, {"b", "FROM", ""}, {"b", "RUN", "Installing"}};
    const FailedStep step =
        findFailedStep({"[1/2] STEP 1/2: FROM base AS a", "[1/2] STEP 2/2: RUN --mount=x     make", "no rule",
                        "[2/2] STEP 1/2: FROM base AS b", "[2/2] STEP 2/2: RUN true", "--> abfdd8aa917",
                        R"(Error: building at STEP "RUN --mount=x make": while running runtime: exit status 2)"},
                       steps);
    EXPECT_EQ(step.title, "Compiling");
    EXPECT_EQ(step.lines, QStringList{"no rule"});
}

} // namespace rockyard
