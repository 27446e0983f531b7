#pragma once

#include "physics/io/json_text.h"

#include <QObject>

#include <functional>
#include <memory>

namespace polhode::ui {

/// What has been measured and found with a scene, and is stored with it. Each part is saved and
/// restored by whatever holds it. None is in the undo history.
class Experiment : public QObject {
    Q_OBJECT

public:
    /// For a scene that is written to `file`; null if there is nothing. With no file, paths are
    /// absolute.
    using Save = std::function<Json(const QString& file)>;
    /// Is called once the scene is open, if the part is there. It may throw.
    using Restore = std::function<void(const Json&)>;

    using QObject::QObject;

    /// Parts are restored in the order in which they were added.
    void addPart(QObject& owner, const std::string& key, Save save, Restore restore);

    /// As `Scene::experiment` holds it.
    std::shared_ptr<const std::string> text(const QString& file) const;
    /// Returns why any part could not be restored. Such a part is saved again as it was.
    QStringList open(const std::shared_ptr<const std::string>& text);

    bool isModified() const { return modified_; }
    void setModified(bool modified = true);

Q_SIGNALS:
    void modifiedSet();

private:
    struct Part {
        const QObject* owner;
        std::string key;
        Save save;
        Restore restore;
    };

    std::vector<Part> parts_;
    Json unread_ = Json::object();
    bool modified_ = false;
};

} // namespace polhode::ui
