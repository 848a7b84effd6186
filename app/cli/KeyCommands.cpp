#include "app/cli/Commands.h"
#include "app/cli/Console.h"
#include "app/cli/Login.h"
#include "app/cli/SharedOptions.h"
#include "core/inventory/Keys.h"

namespace rockyard::cli {
namespace {

Json keyJson(const UserKey& key)
{
    const bool known = !key.publicKey.isNull();
    return {{"name", key.name()},
            {"file", orNull(key.file)},
            {"type", orNull(key.publicKey.type())},
            {"fingerprint", known ? Json(key.publicKey.fingerprint()) : Json()},
            {"publicKey", known ? Json(key.publicKey.line()) : Json()},
            {"hasPassphrase", key.locked},
            {"inAgent", key.inAgent},
            {"hosts", key.hosts}};
}

int reportKey(const Context& context, const UserKey& key, const QString& text)
{
    return printResult(context, keyJson(key), text);
}

int keyList(const Context& context)
{
    const KeyListing listing = listKeys(context.services, context.stop);
    std::ranges::for_each(listing.problems, printError);
    QList<QStringList> rows{{"NAME", "TYPE", "FINGERPRINT", "HELD", "HOSTS"}};
    for (const UserKey& key : listing.keys) {
        rows << QStringList{key.name(), key.typeName(),
                            key.publicKey.isNull() ? QString() : key.publicKey.fingerprint(), key.whereHeld(),
                            key.hosts.join(", ")};
    }
    return printResult(context, toJsonArray(listing.keys, keyJson), rows);
}

struct NewKey : CommandOptions {
    const QString& key = syntax.text("NAME", "The name of the key's file in ~/.ssh");
    const bool& noPassphrase = syntax.flag("--no-passphrase", "Don't protect the key with a passphrase");
};

int keyGenerate(const Context& context, const NewKey& options)
{
    QString passphrase;
    if (!options.noPassphrase) {
        passphrase = ask("Passphrase for the new key: ", Echo::Off, context.stop);
        if (passphrase.isEmpty()) {
            throw Error("No passphrase was given.", "Give one on standard input, or add --no-passphrase.");
        }
        if (canAsk() && ask("Once more: ", Echo::Off, context.stop) != passphrase) {
            throw Error("The two passphrases differ.", "Run the command again.");
        }
    }
    const UserKey key = generateKey(context.services, options.key.isEmpty() ? freeKeyName() : options.key, passphrase);
    return reportKey(context, key,
                     QString("Made %1, with the fingerprint %2.").arg(key.file, key.publicKey.fingerprint()));
}

struct KeyImport : CommandOptions {
    const QString& file = syntax.text("FILE", "The private key file", {.required = true});
};

int keyImport(const Context& context, const KeyImport& options)
{
    const UserKey key = importKey(options.file);
    return reportKey(context, key, QString("The key is at %1.").arg(key.file));
}

struct OneKey : CommandOptions {
    const QString& key = syntax.text("KEY", "A key's name, file or fingerprint", {.required = true});
};

int keyShow(const Context& context, const OneKey& options)
{
    const UserKey key = findKey(context.services, options.key, context.stop);
    return reportKey(context, key, key.requirePublicKey().line());
}

struct KeyInstall : OneKey {
    const QString& host = hostOption(syntax);
};

int keyInstall(const Context& context, const KeyInstall& options)
{
    const UserKey key = findKey(context.services, options.key, context.stop);
    installKey(context.services, key, options.host, consolePrompter(context, options.host), context.stop);
    return reportKey(context, key, QString("%1 now accepts the key %2.").arg(options.host, key.name()));
}

} // namespace

void declareKeyCommands(Syntax program)
{
    const Syntax keys = program.group("key", "Your SSH keys");
    keys.command("list", "List your keys and the agent's, with the hosts that use them", keyList);
    keys.command("generate", "Make an Ed25519 key", keyGenerate);
    keys.command("import", "Copy a private key into ~/.ssh", keyImport);
    keys.command("show", "Print a public key", keyShow);
    keys.command("install", "Add a key to a host's authorized_keys, and use it from then on", keyInstall);
}

} // namespace rockyard::cli
