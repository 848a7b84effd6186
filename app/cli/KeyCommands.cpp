#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "core/inventory/Keys.h"

namespace rockyard::cli {
namespace {

QJsonObject keyJson(const UserKey& key)
{
    const bool known = !key.publicKey.isNull();
    return {{"name", key.name()},
            {"file", textOrNull(key.file)},
            {"type", textOrNull(key.publicKey.type())},
            {"fingerprint", known ? key.publicKey.fingerprint() : QJsonValue()},
            {"publicKey", known ? key.publicKey.line() : QJsonValue()},
            {"hasPassphrase", key.locked},
            {"inAgent", key.inAgent},
            {"hosts", QJsonArray::fromStringList(key.hosts)}};
}

int reportKey(const Context& context, const UserKey& key, const QString& text)
{
    if (context.options.json) {
        printJson(keyJson(key));
    } else {
        printLine(text);
    }
    return 0;
}

} // namespace

int keyList(const Context& context)
{
    const KeyListing listing = listKeys(context.services, context.stop);
    std::ranges::for_each(listing.problems, printError);
    if (context.options.json) {
        printJson(toJsonArray(listing.keys, keyJson));
        return 0;
    }
    QList<QStringList> rows{{"NAME", "TYPE", "FINGERPRINT", "HELD", "HOSTS"}};
    for (const UserKey& key : listing.keys) {
        rows << QStringList{key.name(), key.typeName(),
                            key.publicKey.isNull() ? QString() : key.publicKey.fingerprint(), key.whereHeld(),
                            key.hosts.join(", ")};
    }
    printTable(rows);
    return 0;
}

int keyGenerate(const Context& context)
{
    QString passphrase;
    if (!context.options.noPassphrase) {
        passphrase = ask("Passphrase for the new key: ", Echo::Off, context.stop);
        if (passphrase.isEmpty()) {
            throw Error("No passphrase was given.", "Give one on standard input, or add --no-passphrase.");
        }
        if (canAsk() && ask("Once more: ", Echo::Off, context.stop) != passphrase) {
            throw Error("The two passphrases differ.", "Run the command again.");
        }
    }
    const UserKey key =
        generateKey(context.services, context.options.key.isEmpty() ? freeKeyName() : context.options.key, passphrase);
    return reportKey(context, key,
                     QString("Made %1, with the fingerprint %2.").arg(key.file, key.publicKey.fingerprint()));
}

int keyImport(const Context& context)
{
    const UserKey key = importKey(context.options.file);
    return reportKey(context, key, QString("The key is at %1.").arg(key.file));
}

int keyShow(const Context& context)
{
    const UserKey key = findKey(context.services, context.options.key, context.stop);
    return reportKey(context, key, key.requirePublicKey().line());
}

int keyInstall(const Context& context)
{
    const Options& options = context.options;
    const UserKey key = findKey(context.services, options.key, context.stop);
    installKey(context.services, key, options.host, consolePrompter(context, options.host), context.stop);
    return reportKey(context, key, QString("%1 now takes the key %2.").arg(options.host, key.name()));
}

} // namespace rockyard::cli
