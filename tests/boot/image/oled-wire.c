// SPDX-License-Identifier: MIT
/*
 * I2C bus 1 with one listener, at 0x3C. The kernel's i2c-stub speaks only SMBus, and so
 * refuses the long writes that carry a display's pixels.
 *
 * Reading /proc/oled-wire drains the messages written so far, each after its length in two
 * bytes, low byte first. Setting the parameter `plugged` to 0 pulls the display's wires.
 */
#include <linux/delay.h>
#include <linux/i2c.h>
#include <linux/kfifo.h>
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/sizes.h>

#define ADDRESS 0x3C
#define BYTE_US 23 /* Nine bits at 400 kHz. */

static bool plugged = true;
module_param(plugged, bool, 0644);

/* The I2C core lets in one writer at a time, so with one reader this needs no lock. */
static DEFINE_KFIFO(heard, u8, SZ_2M);

static int transfer(struct i2c_adapter *bus, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *message = messages; message < messages + count; message++) {
		__le16 length = cpu_to_le16(message->len);

		if (!plugged || message->addr != ADDRESS)
			return -EREMOTEIO; /* What a Pi's controller gives for no answer. */
		fsleep(message->len * BYTE_US);
		if (message->flags & I2C_M_RD) {
			memset(message->buf, 0, message->len);
		} else if (kfifo_avail(&heard) >= sizeof(length) + message->len) {
			kfifo_in(&heard, (u8 *)&length, sizeof(length));
			kfifo_in(&heard, message->buf, message->len);
		}
	}
	return count;
}

static u32 abilities(struct i2c_adapter *bus)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static ssize_t drain(struct file *file, char __user *buffer, size_t size, loff_t *offset)
{
	unsigned int copied;

	return kfifo_to_user(&heard, buffer, size, &copied) ?: copied;
}

static const struct i2c_algorithm algorithm = { .master_xfer = transfer, .functionality = abilities };
static struct i2c_adapter bus = { .owner = THIS_MODULE, .algo = &algorithm, .nr = 1, .name = "oled-wire" };
static const struct proc_ops drain_ops = { .proc_read = drain };

static int __init plug_in(void)
{
	int error = i2c_add_numbered_adapter(&bus);

	if (!error)
		proc_create("oled-wire", 0400, NULL, &drain_ops);
	return error;
}
module_init(plug_in);

MODULE_DESCRIPTION("An I2C bus that records what a display is sent");
MODULE_LICENSE("Dual MIT/GPL");
