#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/FleetOutput.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "core/images/Images.h"
#include "core/inventory/Registry.h"

#include <unistd.h>

namespace rockyard::cli {
namespace {

struct CopyOptions : CommandOptions {
    const QString& host = syntax.text("--from", "The host that has the image", {.required = true});
    const QString& image = syntax.text("IMAGE", "The image", {.required = true});
    Receivers receivers{syntax, syntax.texts("--to", "The hosts to copy the image to", {.withCommas = true})};
    const bool& replace =
        syntax.flag("--replace", "Take the image name even if someone else's image, or a newer one, has it");

    void check() const
    {
        if (receivers.areNone()) {
            refuseUsage("--to or --tagged is required");
        }
    }
};

int imageCopy(const Context& context, const CopyOptions& options)
{
    settleLogin(context, options.host);
    const CopyRequest request{options.image, options.host, chosenHosts(context, options.receivers),
                              options.receivers.route(), options.replace};
    return printDeliveries(context, copyImage(context.services, request, deliveryNotes(), context.stop));
}

int imagePush(const Context& context, const OneImage& options)
{
    const HostSession host = logInAndProbe(context, options.host);
    const ImageFacts image = requireImage(host, {.image = options.image}, context.stop);
    const PushedImage pushed = publishImage(
        context.services, host, image, [](const TransferProgress& progress) { printNote(progress.text); },
        context.stop);
    return printResult(context, {{"name", pushed.name}, {"digest", pushed.digest}}, pushed.name);
}

int registryShow(const Context& context)
{
    const Registry registry = findRegistry(context.services);
    if (context.json) {
        printJson({{"address", orNull(registry.address)}, {"user", orNull(registry.user)}});
    } else if (registry.isSet()) {
        printLine(QString("Images go through %1, with %2.")
                      .arg(registry.address,
                           registry.user.isEmpty() ? "the hosts' own logins" : "the login of " + registry.user));
    } else {
        printLine("No registry is set, so images are streamed over SSH.");
    }
    return 0;
}

struct RegistryOptions : CommandOptions {
    const QString& destination = syntax.text("ADDRESS", "HOST[:PORT][/PATH]", {.required = true});
    const QString& user = syntax.text("--user", "Log in as this user; the password is read from standard input");
};

int registrySet(const Context& context, const RegistryOptions& options)
{
    const Registry registry{options.destination, options.user};
    const QString password = registry.user.isEmpty()
                                 ? QString()
                                 : ask(QString("Password of %1: ").arg(registry.user), Echo::Off, context.stop);
    if (!saveRegistry(context.services, registry, password, context.stop)) {
        throw Error("The registry is set, but there is no keychain to keep its password in.",
                    "Start one, such as gnome-keyring. Or leave out --user, and log in on each host.");
    }
    return registryShow(context);
}

int registryRemove(const Context& context)
{
    forgetRegistry(context.services, context.stop);
    return registryShow(context);
}

} // namespace

void declareFleetCommands(Syntax program, Syntax images)
{
    images.command("copy", "Copy an image to other hosts", imageCopy);
    images.command("push", "Push an image to your registry", imagePush);
    const Syntax registry = program.group("registry", "The registry that is used to copy images between hosts");
    registry.command("set", "Set the registry", registrySet);
    registry.command("show", "Print the registry's address", registryShow);
    registry.command("remove", "Stop using the registry, and forget its password", registryRemove);
}

} // namespace rockyard::cli
