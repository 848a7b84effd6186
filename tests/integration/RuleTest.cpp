#include "tests/unit/KnownFailures.h"

namespace rockyard {
namespace {

std::vector<QByteArray> outputsOf(const std::vector<YamlValue>& cases)
{
    const QString inFolder = "\n(cd $(mktemp -d) && {\n%1\n}) 2>&1 </dev/null; echo '@@ end'";
    QString here;
    QString inImage;
    for (const YamlValue& each : cases) {
        here += each["run"].isSet() ? inFolder.arg(each["run"].text()) : QString();
        inImage += each["inImage"].isSet() ? inFolder.arg(each["inImage"].text()) : QString();
    }
    QStringList fromHere = lab::runProgram({"sh", "-c", here}).out.split("@@ end\n");
    QStringList fromImage = lab::runProgram({"podman", "run", "--rm", "--network=host", "--runtime=runc",
                                             "lab/python:12", "sh", "-c", inImage})
                                .out.split("@@ end\n");
    std::vector<QByteArray> outputs;
    for (const YamlValue& each : cases) {
        QStringList& made = each["run"].isSet() ? fromHere : fromImage;
        outputs.push_back(
            (each["quoted"].isSet() || made.isEmpty() ? each["quoted"].text() : made.takeFirst()).toUtf8());
    }
    return outputs;
}

} // namespace

TEST(LabRules, EachExplainsWhatTheRealToolPrintsAndHealthyOutputRaisesNothing)
{
    const std::vector<YamlValue> cases = diagnosisCases("cases.yaml")["cases"].items();
    const std::vector<QByteArray> outputs = outputsOf(cases);
    const Diagnoser diagnoser({});
    std::vector<Diagnoser::Rule> untried = diagnoser.rules();
    const auto tryRules = [&](const YamlValue& each, const QByteArray& output) {
        const ExplainedOutput got = explainOutput(diagnoser, each["when"].text(), output);
        std::erase_if(untried, [&](const Diagnoser::Rule& rule) { return got.isBy(rule); });
        return got;
    };
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const YamlValue& each = cases[index];
        SCOPED_TRACE(each["name"].text().toStdString() + ":\n" + outputs[index].right(3000).toStdString());
        EXPECT_FALSE(outputs[index].trimmed().isEmpty());
        const ExplainedOutput got = tryRules(each, outputs[index]);
        if (each["cause"].isSet()) {
            EXPECT_TRUE(mentions(got.diagnosis.summary, {each["cause"].text()}));
        } else {
            EXPECT_EQ(got.diagnosis.summary, "Compiling a failed.");
        }
        EXPECT_TRUE(mentions(got.line, {each["shows"].text()}));
        if (each["when"].text() == "run") {
            const Diagnosis atLaunch = diagnoser.recognise(outputs[index]).value_or(Diagnosis());
            EXPECT_TRUE(mentions(atLaunch.summary, {each["cause"].text()}));
            const ExplainedOutput inStep = explainOutput(diagnoser, "build", outputs[index]);
            EXPECT_FALSE(std::ranges::any_of(diagnoser.rules(), [&](const Diagnoser::Rule& rule) {
                return rule.onlyWhenRunning && inStep.isBy(rule);
            }));
        }
        if (each["healthy"].flag()) {
            const SampleLog sample(Builder::DockerLegacy, "Step 2/6 : RUN make\n" + outputs[index] + '\n');
            EXPECT_EQ(LogSearch{diagnoser.errorPattern()}.count(sample.log, 0, sample.log.rowCount(), {}), 0);
        }
    }
    // Unit tests check what these give.
    for (const char* file : {"quoted.yaml", "public.yaml"}) {
        for (const YamlValue& each : diagnosisCases(file)["failures"].items()) {
            tryRules(each, each["output"].text().toUtf8());
        }
    }
    for (const Diagnoser::Rule& rule : untried) {
        ADD_FAILURE() << "No case tries " << rule.pattern.pattern().toStdString();
    }
}

} // namespace rockyard
