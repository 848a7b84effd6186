#include "tests/fuzz/Parsers.h"

#include "core/backends/Engine.h"
#include "core/backends/slurm/Cluster.h"
#include "core/base/LogFilter.h"
#include "core/builds/JobScript.h"
#include "core/inventory/AnsibleFiles.h"
#include "core/inventory/HostSheet.h"
#include "core/inventory/Import.h"
#include "core/jobs/JobStatus.h"
#include "core/logs/LogText.h"
#include "core/logs/StepReader.h"
#include "core/probe/Health.h"
#include "core/probe/LiveUse.h"
#include "core/probe/SystemFacts.h"
#include "core/recipes/Dockerfile.h"
#include "core/recipes/RecipeFile.h"
#include "core/recipes/Resolver.h"
#include "core/remote/Agent.h"
#include "core/remote/KeyFile.h"

#include <QTemporaryDir>

#include <stdexcept>

namespace rockyard {
namespace {

// An ssh configuration is left out: ssh itself reads that.
void parseInventory(const QByteArray& bytes)
{
    const QString text = QString::fromUtf8(bytes.mid(1));
    const QString path = "/nonexistent/inventory";
    HostList list;
    switch (bytes.isEmpty() ? 0 : bytes.front() & 3) {
    case 0:
        list = readPlainList(text);
        break;
    case 1:
        list = HostSheet(text).read();
        break;
    case 2:
        list = readAnsibleIni(text, path);
        break;
    default:
        list = readAnsibleYaml(text, path);
    }
    planImport(list.hosts(), {}, OnDifference::KeepMine);
}

void parseRecipe(const QByteArray& bytes)
{
    static const Catalog catalog = Catalog::load({});
    const Recipe recipe = readRecipe(QString::fromUtf8(bytes), "recipe", catalog);
    const QString written = writeRecipe(recipe);
    try {
        if (writeRecipe(readRecipe(written, "written", catalog)) != written) {
            throw Error("It reads otherwise.", {});
        }
    } catch (const Error& error) {
        throw std::logic_error("A saved recipe is not what it was: " + std::string(error.what()));
    }
    const Plan plan = makePlan(recipe, catalog, {{"gfx942"}});
    renderDockerfile(plan, plan.unpinnedLock());
}

void parseProbe(const QByteArray& bytes)
{
    const Sections output(plainText(bytes).toUtf8());
    const HostFacts facts = readHostFacts(output, {"docker", "podman"}, "host");
    checkHealth(facts);
    facts.gpuSummary();
    facts.systemSummary();
    const LiveUse live = readLiveUse(output, facts);
    for (const Gpu& gpu : facts.gpus) {
        describeUse(live.of(gpu), gpu);
    }
    readCluster(output);
}

void parseProgress(const QByteArray& bytes)
{
    for (const Builder builder : {Builder::BuildKit, Builder::DockerLegacy, Builder::Podman}) {
        const std::vector<BuildStep> steps{
            {"a", "FROM", "From"}, {"a", "RUN", "Compiling"}, {"b", "FROM", "From"}, {"b", "COPY", "Copying"}};
        StepReader reader(Job{.steps = jobSteps(steps, "base"), .build = {.builder = builderName(builder)}});
        double time = 0;
        for (const QByteArray& line : bytes.split('\n')) {
            const std::string_view view(line.constData(), line.size());
            reader.guessStep(view);
            reader.read(view, ++time);
            reasonInVerdict(line);
        }
        reader.steps(time);
    }
}

void parseLogEscapes(const QByteArray& bytes)
{
    LogFilter filter;
    QByteArray inPieces;
    for (qsizetype start = 0; start < bytes.size(); start += 3) {
        inPieces += filter.feed(bytes.mid(start, 3));
    }
    if (inPieces != LogFilter().feed(bytes) || plainText(bytes).contains('\x1b')) {
        throw std::logic_error("A control sequence got through, or the filter depends on where the bytes are cut.");
    }
    readLogText({bytes.constData(), static_cast<std::size_t>(bytes.size())}, true);
}

void examineKey(const PublicKey& key)
{
    key.fingerprint();
    key.plain().line();
    key.expiresAt();
}

void parseKey(const QByteArray& bytes)
{
    examineKey(PublicKey::fromLine(QString::fromUtf8(bytes)));
    examineKey({bytes});
    const QTemporaryDir folder;
    // The fuzzer would hardly find its way through base64.
    const QString armour = "-----%1 OPENSSH PRIVATE KEY-----\n";
    writeFile(folder.filePath("key"), (armour.arg("BEGIN") + bytes.toBase64() + '\n' + armour.arg("END")).toUtf8());
    examineKey(KeyFile::read(folder.filePath("key")).publicKey);
}

void parseAgentAnswer(const QByteArray& bytes)
{
    std::ranges::for_each(readAgentKeys(bytes), examineKey);
}

} // namespace

const QMap<QString, Parser>& fuzzedParsers()
{
    static const QMap<QString, Parser> parsers{
        {"inventory", parseInventory}, {"recipe", parseRecipe}, {"probe", parseProbe},      {"progress", parseProgress},
        {"escapes", parseLogEscapes},  {"key", parseKey},       {"agent", parseAgentAnswer}};
    return parsers;
}

void parseOrRefuse(Parser parser, const QByteArray& bytes)
{
    try {
        parser(bytes);
    } catch (const Error&) {
        return;
    }
}

} // namespace rockyard
