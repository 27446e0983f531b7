#include "ui/document/experiment/experiment.h"

#include <QStringList>

namespace polhode::ui {

void Experiment::addPart(QObject& owner, const std::string& key, Save save, Restore restore) {
    parts_.push_back({&owner, key, std::move(save), std::move(restore)});
    connect(&owner, &QObject::destroyed, this, [this](const QObject* gone) {
        std::erase_if(parts_, [gone](const Part& part) { return part.owner == gone; });
    });
}

std::shared_ptr<const std::string> Experiment::text(const QString& file) const {
    Json all = unread_;
    for (const Part& part : parts_) {
        if (Json saved = part.save(file); !saved.is_null()) {
            // An unreadable part under this key is not lost: it moves to KEY_unread, and so on.
            for (std::string key = part.key; !saved.is_null(); key += "_unread") {
                all[key].swap(saved);
            }
        }
    }
    return all.empty() ? nullptr
                       : std::make_shared<const std::string>(
                             all.dump(-1, ' ', false, Json::error_handler_t::replace));
}

QStringList Experiment::open(const std::shared_ptr<const std::string>& text) {
    unread_ = text ? parseJson(*text) : Json::object();
    QStringList faults;
    for (const Part& part : parts_) {
        try {
            if (unread_.contains(part.key)) {
                part.restore(unread_[part.key]);
                unread_.erase(part.key);
            }
        } catch (const std::exception& error) {
            faults << QString::fromStdString("experiment." + part.key + ": " + error.what());
        }
    }
    setModified(false);
    return faults;
}

void Experiment::setModified(bool modified) {
    modified_ = modified;
    Q_EMIT modifiedSet();
}

} // namespace polhode::ui
