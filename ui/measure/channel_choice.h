#pragma once

#include "physics/core/dimension.h"
#include "physics/scene/scene.h"

#include <QWidget>

class QComboBox;

namespace polhode::ui {

/// Picks a scene object, and one of its quantities that is compatible with a given unit.
class ChannelChoice : public QWidget {
    Q_OBJECT

public:
    /// Starts at the first moving body of `selection`, or else of the scene.
    ChannelChoice(Scene scene, const std::vector<Id>& selection, QWidget* parent = nullptr);

    /// With no unit, all are offered. Spin is chosen where it fits, until the user picks another.
    void offerFor(const std::string& unit);
    std::optional<Channel> channel() const;
    std::optional<Dimension> dimension() const;

Q_SIGNALS:
    /// Emitted only for changes that the user makes.
    void changed();

private:
    void listQuantities();

    Scene scene_;
    std::vector<Id> subjects_;
    std::string unit_;
    QString preferred_ = "spin";
    QComboBox* subject_;
    QComboBox* quantity_;
};

} // namespace polhode::ui
