#pragma once

#include "physics/core/units.h"

#include <QCoreApplication>
#include <QWidgetAction>

#include <functional>
#include <optional>

class QLineEdit;

namespace polhode::ui {

class Document;
class SceneView;

/// A toolbar field for how hard a tool acts. Until the user sets it, its value comes from `usual`,
/// which can depend on the scene.
class StrengthField : public QWidgetAction {
    Q_DECLARE_TR_FUNCTIONS(StrengthField)

public:
    struct Wording {
        QString name; ///< the field's `objectName`
        QString label;
        QString accessibleName;
        QString toolTip;
        QString refusal; ///< the message for a value that is not above 0
    };

    StrengthField(const Document& document, SceneView& view, Wording wording, Dimension dimension,
                  std::function<double()> usual);

    double value() const { return chosen_ ? *chosen_ : usual_(); }
    QString valueText() const;
    /// For when the usual value may have changed.
    void showValue();

private:
    void commitTypedText();

    SceneView& view_;
    Wording wording_;
    Dimension dimension_;
    std::function<double()> usual_;
    QLineEdit* field_;
    std::optional<double> chosen_;
};

} // namespace polhode::ui
