#include "core/builds/Preview.h"

#include "core/backends/Engine.h"
#include "core/base/LogFilter.h"
#include "core/base/Quoting.h"
#include "core/base/Scripts.h"
#include "core/builds/Build.h"
#include "core/recipes/Dockerfile.h"
#include "core/recipes/StepCommands.h"

namespace rockyard {

const PlannedComponent* findPreviewable(const Plan& plan)
{
    const auto found = std::ranges::find_if(plan.components, [](const PlannedComponent& component) {
        return component.entry.isCompiled() && !component.entry.preview.isEmpty();
    });
    return found == plan.components.end() ? nullptr : &*found;
}

QString previewRecipe(Services& services, const Recipe& recipe, const QString& hostName, const LogSink& progress,
                      const std::stop_token& stop)
{
    const HostSession host = probeHostNow(services, hostName, stop);
    const EngineFacts& engine = host.facts.requireEngine();
    const auto [plan, lock] = planForHost(services, host, recipe, stop);
    const PlannedComponent* component = findPreviewable(plan);
    if (!component) {
        throw Error(tr("%1 has nothing to preview.").arg(recipe.name), tr("Previews are for ROCm from Spack."));
    }
    if (!component->secret.isEmpty()) {
        throw Error(tr("A preview can't use secrets."), tr("Give %1 a source that needs none.").arg(component->name));
    }
    if (recipe.buildsItsBase() || component->isSent()) {
        throw Error(tr("A preview can't use files from this computer."),
                    tr("To preview it, choose an image as the base, and a source that the host can fetch."));
    }
    const QString name = "rockyard-preview-" + randomToken();
    const Dockerfile dockerfile =
        renderDockerfile(plan, lock, {.builder = engine.builder, .previewOf = component->name});
    Command preview{hostScript("builds/preview"),
                    {dockerfile.text, name, recipe.base, nameToPull(engine, recipe.base), shellJoin(engine.command),
                     shellJoin(withProxies(engine, buildCommand(engine, name)) << "-"),
                     shellJoin(withProxies(engine, scriptInImageCommand(engine, {"--name", name}, name,
                                                                        previewScript(*component, plan))))}};
    for (const auto& [path, content] : dockerfile.context.asKeyValueRange()) {
        preview.arguments << "context/" + path << content;
    }
    const Channel channel = host.connection->open(preview);
    CommandResult result;
    for (;;) {
        const Output output = channel->read(stop);
        result.out += output.out;
        result.err = (result.err + output.err).right(8000);
        progress(output.err);
        if (output.status == 0) {
            return plainText(result.out);
        }
        if (output.status) {
            result.err += result.out;
            throw Error(tr("The preview of %1 failed on %2.").arg(recipe.name, hostName),
                        tr("The end of its output says why. Correct that, and try again."), result.complaint());
        }
    }
}

} // namespace rockyard
