#pragma once

#include <QOpenGLExtraFunctions>
#include <QSize>

namespace polhode::ui {

using Gl = QOpenGLExtraFunctions;

/// Each sampler of the shaders has a unit of its own, since samplers of two types may not share
/// one.
enum class TextureUnit { ShadowMap, Picture, Depth, Translucent };

/// Owns a texture, a renderbuffer or a framebuffer of the context that is current when it is made.
class GlObject {
public:
    enum class Kind { Texture, Renderbuffer, Framebuffer };

    explicit GlObject(Kind kind);
    GlObject(const GlObject&) = delete;
    GlObject& operator=(const GlObject&) = delete;
    ~GlObject();

    GLuint name() const { return name_; }

private:
    QOpenGLContext* context_;
    Kind kind_;
    GLuint name_ = 0;
};

/// Leaves that unit active, so that the texture can then be filled. The name 0 empties the unit.
void bindTexture(Gl& gl, TextureUnit unit, GLuint texture);
/// Sets the filters and the wrapping of the texture that was last bound.
void setSampling(Gl& gl, GLint minifying, GLint magnifying, GLint wrapping);

int glInteger(Gl& gl, GLenum name);
/// Whether the driver's limits allow a picture of this size to be drawn.
bool isWithinLimits(Gl& gl, const QSize& pixels);
/// Of the bound framebuffer. It is incomplete if the driver had no memory for it.
bool isFramebufferComplete(Gl& gl);

} // namespace polhode::ui
