#include "core/inventory/Registry.h"

#include "core/base/Json.h"

namespace rockyard {
namespace {

constexpr const char* registrySetting = "registry";

QString serverOf(const QString& image)
{
    static const QRegularExpression server(R"(\A(localhost|[^/]*[.:][^/]*)(?=/))");
    return server.match(image).captured();
}

QString passwordName(const Registry& registry)
{
    return QString("registry:%1@%2").arg(registry.user, registry.address.section('/', 0, 0));
}

} // namespace

QString Registry::nameOf(const QString& image) const
{
    if (holds(image)) {
        return image;
    }
    const QString name = shortImageName(image);
    return address + '/' + (serverOf(name).isEmpty() ? name : name.section('/', 1));
}

ROCKYARD_JSON(Registry, address, user) // NOLINT

Registry findRegistry(const Services& services)
{
    return fromJson<Registry>(parseJson(services.database.setting(registrySetting))).value_or(Registry());
}

bool saveRegistry(Services& services, Registry registry, const QString& password, const std::stop_token& stop)
{
    registry.address = registry.address.trimmed().remove(QRegularExpression("^https?://|/+$"));
    registry.user = registry.user.trimmed();
    if (registry.address.contains('@')) {
        throw Error(tr("The registry's address contains a user name or a password."),
                    tr("Remove them from the address, and enter them separately."));
    }
    if (!isImageReference(registry.address + "/image") || serverOf(registry.address + '/').isEmpty()) {
        throw Error(tr("'%1' is not a registry's address.").arg(registry.address.left(200)),
                    tr("Write it as registry.example.org/team or gpu1:5000, with the path in lower case."));
    }
    bool isKept = true;
    if (!registry.user.isEmpty() && !password.isEmpty()) {
        isKept = services.secrets.keepInKeychain(passwordName(registry), password, stop);
    }
    registryLogin(services, registry, stop);
    const Registry before = findRegistry(services);
    services.database.saveSetting(registrySetting, jsonText(registry));
    if (!before.user.isEmpty() && passwordName(before) != passwordName(registry)) {
        services.secrets.forget(passwordName(before), stop);
    }
    return isKept;
}

void forgetRegistry(Services& services, const std::stop_token& stop)
{
    if (const Registry registry = findRegistry(services); !registry.user.isEmpty()) {
        services.secrets.forget(passwordName(registry), stop);
    }
    services.database.saveSetting(registrySetting, {});
}

QString registryLogin(Services& services, const Registry& registry, const std::stop_token& stop)
{
    if (registry.user.isEmpty()) {
        return {};
    }
    const std::optional<QString> password = services.secrets.find(passwordName(registry), stop);
    if (!password) {
        throw Error(tr("The keychain has no password for %1 at %2.").arg(registry.user, registry.address),
                    tr("Enter it in the menu Tools > Team registry, or with 'rockyard-cli registry set'."));
    }
    const Json login{{"auth", QString((registry.user + ':' + *password).toUtf8().toBase64())}};
    const QString server = registry.address.section('/', 0, 0);
    // Docker files its own registry under this address.
    const QString key = server == "docker.io" ? "https://index.docker.io/v1/" : server;
    return jsonText({{"auths", {{key.toStdString(), login}}}});
}

} // namespace rockyard
