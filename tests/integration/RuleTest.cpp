#include "core/base/Yaml.h"
#include "core/logs/LogText.h"
#include "tests/unit/Logs.h"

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
    const std::vector<YamlValue> cases = YamlValue::load("/opt/build/tests/diagnoses/cases.yaml")["cases"].items();
    const std::vector<QByteArray> outputs = outputsOf(cases);
    const Diagnoser diagnoser({});
    std::vector<Diagnoser::Rule> untried = diagnoser.rules();
    for (std::size_t index = 0; index < cases.size(); ++index) {
        const YamlValue& each = cases[index];
        SCOPED_TRACE(each["name"].text().toStdString() + ":\n" + outputs[index].right(3000).toStdString());
        EXPECT_FALSE(outputs[index].trimmed().isEmpty());
        const SampleLog sample(Builder::DockerLegacy, "Step 2/6 : RUN make\n" + outputs[index] + '\n');
        const Diagnosis diagnosis = diagnoser.explainBuild(sample.job, sample.log, {});
        const Diagnosis atLaunch = diagnoser.recognise(outputs[index]).value_or(Diagnosis());
        const auto isForLaunch = [&](const Diagnoser::Rule& rule) {
            return rule.onlyWhenRunning && rule.advice == atLaunch.advice;
        };
        if (std::ranges::any_of(diagnoser.rules(), isForLaunch)) {
            EXPECT_TRUE(each["cause"].isSet() && mentions(atLaunch.summary, {each["cause"].text()}));
            EXPECT_NE(diagnosis.advice, atLaunch.advice);
            std::erase_if(untried, isForLaunch);
            continue;
        }
        if (each["cause"].isSet()) {
            EXPECT_TRUE(mentions(diagnosis.summary, {each["cause"].text()}));
        } else {
            EXPECT_EQ(diagnosis.summary, "Compiling a failed.");
        }
        const QString line = sample.textAt(diagnosis.row);
        EXPECT_TRUE(mentions(line, {each["shows"].text()}));
        if (each["healthy"].flag()) {
            EXPECT_EQ(LogSearch{diagnoser.errorPattern()}.count(sample.log, 0, sample.log.rowCount(), {}), 0);
        }
        std::erase_if(untried,
                      [&](const auto& rule) { return rule.advice == diagnosis.advice && line.contains(rule.pattern); });
    }
    for (const Diagnoser::Rule& rule : untried) {
        ADD_FAILURE() << "No case tries " << rule.pattern.pattern().toStdString();
    }
}

} // namespace rockyard
